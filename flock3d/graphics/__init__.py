"""Drawing a frame with OpenGL 3.3. Start at `renderer.py`, which runs the passes in order.

passes/      one file a pass; their GLSL is in `shaders/`
instancing/  the per-bird instance buffer, filled on the CPU or on the GPU
overlays/    guides, trails and text
stage/       the sky and its light, the hill, plants and the baked panoramas
gl/          wrappers over OpenGL objects
"""
