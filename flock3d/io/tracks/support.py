"""The packages for some formats, which a few platforms lack."""

import importlib
from typing import Any

from flock3d.io.tracks.limits import TrackFault


def needed(package: str) -> Any:
    try:
        return importlib.import_module(package)
    except ImportError:
        raise TrackFault(
            f'it needs {package}, of the extra "trackers": in the checkout, pip install ".[trackers]"'
        ) from None
