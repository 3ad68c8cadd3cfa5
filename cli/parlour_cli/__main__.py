from parlour_cli.main import main

main()
