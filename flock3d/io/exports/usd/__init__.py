"""A shot as USD: instanced birds, the scenery and the camera."""

from contextlib import AbstractContextManager

from flock3d.io.exports.base import ExportRequest, ShotFormat, ShotWriter


def _open(request: ExportRequest) -> AbstractContextManager[ShotWriter]:
    from flock3d.io.exports.usd.shot import open_usd  # pxr is optional

    return open_usd(request)


FORMAT = ShotFormat(name="USD", suffixes=(".usdc", ".usda", ".usd"), opener=_open, extra="usd")
