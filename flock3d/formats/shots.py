"""What the writers of 3D shots share."""

from collections.abc import Callable
from importlib.util import find_spec

from flock3d.errors import Flock3DError
from flock3d.geometry.camera import Camera
from flock3d.sim.frame import Frame

ASPECT = 16 / 9  # of the picture that a shot's camera makes
MOST_GLB_BIRDS = 5000
MOST_GLB_POSES = 2_000_000  # birds times frames

AddFrame = Callable[[Frame, Camera], None]


def check_usd_is_installed() -> None:
    if not find_spec("pxr"):
        raise Flock3DError(
            'USD needs the extra "usd": in the checkout, pip install ".[usd]" or uv run --extra usd flock3d'
        )
