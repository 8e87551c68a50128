"""The checks of `flock3d doctor`, each of which runs in a process of its own."""
