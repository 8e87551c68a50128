"""The camera: its projection and controls, and reading its animation from a file."""
