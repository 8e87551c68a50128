"""Pieces of model files, and a way to read a colour off a mesh."""

import numpy as np

from tests.gltf_files import picture

RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)
HALVES = picture([[RED, (0, 255, 0, 0)]])  # red, and a clear green
TEXTURED = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
OBJ = (
    "mtllib skin.mtl\nv 0 0 0\nv 2 0 0\nv 2 0 2\nv 0 0 2\nvt 0 1\nvt 1 1\nvt 1 0\nvt 0 0\nusemtl a\nf 1/1 2/2 3/3 4/4\n"
)
PLY = (
    "ply\nformat ascii 1.0\nelement vertex 3\n{}element face {}\nproperty list uchar int vertex_indices\nend_header\n{}"
)
XYZ = "property float x\nproperty float y\nproperty float z\n"
LEFT, RIGHT = (-0.5, 0, 0.5), (0.5, 0, -0.5)  # in the two triangles of a fitted square


def color_at(meshes, point):
    """The linear RGBA at the centroid of the triangle nearest to a point."""
    found = [mesh.sample(np.arange(len(mesh.faces)), np.full(mesh.faces.shape, 1 / 3)) for mesh in meshes]
    centroids, colors = (np.vstack(each) for each in zip(*found, strict=True))
    return colors[np.linalg.norm(centroids - point, axis=1).argmin()]
