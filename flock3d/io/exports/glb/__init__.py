"""A shot as one animated glTF file, with a node for each bird, which flaps by morph targets."""

from contextlib import AbstractContextManager

from flock3d.io.exports.base import ExportRequest, ShotFormat, ShotWriter


def _open(request: ExportRequest) -> AbstractContextManager[ShotWriter]:
    from flock3d.io.exports.glb.shot import open_glb  # pygltflib is slow to import

    return open_glb(request)


FORMAT = ShotFormat(name="glTF", suffixes=(".glb",), opener=_open, closes_loop=True)
