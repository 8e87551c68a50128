"""Drawing a frame with OpenGL 3.3, one file a pass."""
