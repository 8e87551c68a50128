"""Geometry that knows nothing of scenes: vectors, meshes, model files, the BVH and distance fields."""
