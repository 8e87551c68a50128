"""What the renderer and the gpu engine share: contexts, the shaders' sources, and a device to compute on."""
