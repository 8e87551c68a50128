"""The control panel at the left of the window, and its dialogs."""
