"""What is drawn over the scene to explain it. These modules build lines and images, and make no OpenGL call."""
