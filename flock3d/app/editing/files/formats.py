"""The kinds of file that the window opens, by suffix."""

from typing import NamedTuple

from flock3d.geometry.models import FORMATS
from flock3d.io.tracks.formats import PLAIN_TEXT_SUFFIXES, RECOGNIZED_SUFFIXES
from flock3d.io.tracks.opening import TEXT_SUFFIXES
from flock3d.scene.camera.files import USD
from flock3d.scene.keys import Changes


class FileSetting(NamedTuple):
    """A setting that a file's path goes into."""

    key: str
    activation: Changes  # makes the birds or the camera follow the file


_FORMATION = FileSetting("formation.image", {"formation": {"weight": 1, "text": "", "mesh": ""}})
_CAMERA = FileSetting("camera.file", {"camera": {"mode": "free", "scripted": True}})
FILE_SETTINGS = {
    **dict.fromkeys((".hdr", ".exr"), FileSetting("look.backdrop", {})),
    ".svg": FileSetting("curve.file", {"curve.weight": 1}),
    **dict.fromkeys((".png", ".jpg", ".jpeg"), _FORMATION),
    **dict.fromkeys(USD, _CAMERA),
}

SCENE_SUFFIX = ".toml"
RULES_SUFFIX = ".py"
MODEL_SUFFIXES = tuple(FORMATS)
TRACK_SUFFIXES = (*RECOGNIZED_SUFFIXES, *PLAIN_TEXT_SUFFIXES)
# In order of preference, for when several files are dropped together.
OPENABLE_SUFFIXES = tuple(
    dict.fromkeys((SCENE_SUFFIX, *MODEL_SUFFIXES, *TRACK_SUFFIXES, *TEXT_SUFFIXES, *FILE_SETTINGS, RULES_SUFFIX))
)
