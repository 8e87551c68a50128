"""Vectors, meshes and camera maths, shared by the simulation, drawing and export."""
