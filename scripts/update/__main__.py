from scripts.update.command import main

main()
