"""The open scene, the changes made to it, and undo."""
