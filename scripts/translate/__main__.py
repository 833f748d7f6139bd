from scripts.translate.command import main

main()
