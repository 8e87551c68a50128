"""The camera: its geometry, and reading its motion from a file."""
