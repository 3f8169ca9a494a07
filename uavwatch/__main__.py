from uavwatch.cli import main

main()
