"""Reading model files, for creatures and props alike. Start at `reading.read_model`."""

from flock3d.geometry.models.files import FORMATS, MAX_MEGABYTES

__all__ = ["FORMATS", "MAX_MEGABYTES"]
