"""The window: its loop, its keys, and what is drawn over the picture."""
