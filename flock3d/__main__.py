from flock3d.cli import main

main()
