"""The user's files: opening, reloading, saving and exporting films."""
