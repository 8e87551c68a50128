"""The box and what stands in it."""

from typing import Any, Literal

from pydantic import ConfigDict, field_validator

from flock3d.core.declarations import Names, Needs, Section, Vector, setting
from flock3d.core.setting_types import SEEDS, point
from flock3d.scene.settings.flight import Axis


class WorldSettings(Section):
    size: Vector = setting(
        (56.0, 26.0, 56.0),
        "The box spans ±X/2, 0 to Y, and ±Z/2.",
        "box size",
        unit="m",
        within=(0.1, 100_000),
        slider=(10, 200),
    )
    boundary: Literal["walls", "wrap", "open"] = setting(
        "walls", "At a side of the box, birds turn away, come back in opposite, or fly on."
    )
    flat: bool = setting(False, "All motion stays in the level plane halfway up the box.")


def capacity(default: int) -> Any:
    help = "How many birds it should seat. Fewer fit if it is too small."
    return setting(default, help, within=(0, 5000), slider=(0, 500))


class Tree(Section):
    position: Vector = point((0.0, 0.0, 0.0), "The foot of the trunk.")
    height: float = setting(13.0, "From the foot to the highest twig.", unit="m", within=(0.5, 200), slider=(3, 30))
    seed: int = setting(1, "Each seed grows a different tree.", within=SEEDS)
    perches: int = capacity(160)


class Pole(Section):
    start: Vector = point((-12.0, 6.0, 0.0), "One end, which rests on a post.")
    end: Vector = point((12.0, 6.0, 0.0), "The other end.")
    perches: int = capacity(26)


class Obstacle(Section):
    shape: Literal["sphere", "pillar"] = setting("sphere", "A ball, or an upright pillar.")
    center: Vector = point((0.0, 13.0, 0.0), "A sphere's centre. A pillar stands on the ground below it.")
    radius: float = setting(3.0, "Of the sphere or the pillar.", unit="m", within=(0.01, 10_000), slider=(0.2, 15))
    height: float = setting(
        26.0, "Of a pillar. Birds clear its top by a radius.", unit="m", within=(0.01, 200_000), slider=(1, 60)
    )


class MeshSettings(Section):
    path: str = setting("tower", 'A model file, or "tower". Its own origin and units are kept.', "file", is_path=True)
    position: Vector = point((0.0, 0.0, 0.0), "Where its origin is.")
    rotation: Vector = setting(
        (0.0, 0.0, 0.0),
        "About x, then y, then z. One number is a turn about y.",
        unit="°",
        within=(-36_000, 36_000),
        slider=(-180, 180),
    )
    scale: float = setting(
        1.0, "The metres in one of its units.", within=(1e-6, 1e4), slider=(0.01, 100), logarithmic=True
    )
    up: Axis = setting("+y", "The axis that points up in its file.")
    avoid: bool = setting(True, "Birds steer round it, and never pass through it.")
    perches: int = setting(
        0, "How many birds it should seat, on its ledges and ridges first.", within=(0, 5000), slider=(0, 500)
    )
    draw: Literal["solid", "holdout", "hidden"] = setting(
        "solid", "A holdout is left out of a transparent picture, but hides the birds behind it."
    )

    @field_validator("rotation", mode="before")
    @classmethod
    def _one_number_is_about_y(cls, rotation: Any) -> Any:
        return [0, rotation, 0] if type(rotation) in (int, float) else rotation


class Text(Section):
    file: str = setting(
        "",
        'A text file, or "sample". Its characters lie on a page and become the flock, whatever the flock size says.',
        "text file",
        is_path=True,
    )
    size: float = setting(
        1.6,
        "The type size. It shrinks until the text fits the page.",
        "type size",
        unit="m",
        within=(0.01, 1000),
        slider=(0.3, 5),
        needs=Needs("a text.file", lambda scene, _: scene.text.file),
    )


def column(holds: str) -> Any:
    return setting("", f"The title of the column that holds {holds}, its number from 1, or `none`.")


class TrackColumns(Section):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    t: str = column("the time")
    date: str = column("the date, beside a time of day")
    frame: str = column("the frame's number")
    id: str = column("which animal it is")
    x: str = column("x")
    y: str = column("y")
    z: str = column("z, or the height")
    lon: str = column("the longitude")
    lat: str = column("the latitude")
    vx: str = column("the velocity along x")
    vy: str = column("the velocity along y")
    vz: str = column("the velocity along z")


class TrackFile(Section):
    file: str = setting("", "A file of tracks, or a folder of them.", is_path=True)
    more_files: Names = setting((), "Further files of the same tracks.", is_path=True)
    up: Literal["y", "z"] = setting("y", "The axis that points up in it.")
    frame_rate: float = setting(0.0, "Frames a second; 0 leaves it to the file.", within=(0, 1e6))
    scale: float = setting(0.0, "The metres in one of its units; 0 leaves it to the file.", within=(0, 1e6))
    point: str = setting("", "The body point to go by, or several with commas; by default the mean of them all.")
    likelihood: float = setting(0.6, "DeepLabCut's points with less than this count as not found.", within=(0, 1))
    time_unit: Literal["auto", "s", "ms", "cs", "min", "h", "days", "hh:mm", "mm:ss"] = setting(
        "auto", "What its times are in, where their title does not say."
    )
    dates: Literal["auto", "dmy", "mdy", "ymd"] = setting("auto", "The order of day, month and year in its dates.")
    array: str = setting("", "The array that holds the tracks, in a file of several.")
    rows: Literal["auto", "frames", "animals"] = setting("auto", "What the first axis of its arrays counts.")
    starts_at: float = setting(
        0.0, "The time of the first sample, for the scene's camera and events.", unit="s", within=(-1e9, 1e9)
    )
    columns: TrackColumns = setting(TrackColumns(), "Columns that their titles do not tell.")

    @property
    def chosen(self) -> dict[str, str]:
        return {role: wanted for role, wanted in self.columns if wanted}
