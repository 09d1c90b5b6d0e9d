from armsbook.cli import main

main()
