from scripts.mark.command import main

main()
