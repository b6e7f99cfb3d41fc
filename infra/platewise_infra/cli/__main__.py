from platewise_infra.cli.main import main

main()
