"""Steering clear of walls, solids and meshes."""
