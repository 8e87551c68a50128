"""What the renderer and the gpu engine share: contexts, shader sources, and a device to compute on."""
