"""The window's main loop, and the frame that it draws."""
