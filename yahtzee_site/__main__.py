from yahtzee_site.cli import main

main()
