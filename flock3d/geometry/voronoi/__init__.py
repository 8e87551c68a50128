"""Voronoi neighbours: the points whose cells share a face. docs/rules.md gives the definition."""

from flock3d.geometry.voronoi.adjacency import MAX_PAIRS, VoronoiError, voronoi_adjacency

__all__ = ["MAX_PAIRS", "VoronoiError", "voronoi_adjacency"]
