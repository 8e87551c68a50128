"""The table of the formats that `flock3d run -o` writes.

To add one, write a module that declares a `FORMAT`, and list it here. Every command imports this table, so a module
imports any heavy package inside its opener.
"""

from flock3d.io.exports import glb, tracks_csv, tracks_npz, usd
from flock3d.io.exports.base import DEFAULT_FPS, ShotFormat, TrackFormat

FORMATS: tuple[TrackFormat | ShotFormat, ...] = (
    tracks_csv.FORMAT,
    tracks_npz.FORMAT,
    usd.FORMAT,
    glb.FORMAT,
)

FORMATS_BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes}


def main_suffixes(kind: type[TrackFormat | ShotFormat]) -> list[str]:
    """One suffix for each format of a kind, for help texts and messages."""
    return [each.suffixes[0] for each in FORMATS if isinstance(each, kind)]


def describe_default_fps() -> str:
    exceptions = [f"{each.default_fps:g} for {each.suffixes[0]}" for each in FORMATS if each.default_fps != DEFAULT_FPS]
    return ", or ".join([f"{DEFAULT_FPS:g}", *exceptions])
