from poolcast.cli import main

main()
