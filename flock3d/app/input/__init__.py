"""What the mouse does in the picture."""
