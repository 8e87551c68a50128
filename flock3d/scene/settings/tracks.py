"""The settings that say how to read a file of recorded tracks."""

from typing import Any, Literal

from pydantic import ConfigDict

from flock3d.core.declarations import Names, Section, setting


def _column(contents: str) -> Any:
    return setting("", f"The column that holds {contents}: its title, its number counting from 1, or `none`.")


class TrackColumns(Section):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    t: str = _column("the time")
    date: str = _column("the date, if the time is a time of day")
    frame: str = _column("the frame number")
    id: str = _column("the animal's id")
    x: str = _column("x")
    y: str = _column("y")
    z: str = _column("z, or the height")
    lon: str = _column("the longitude")
    lat: str = _column("the latitude")
    vx: str = _column("the velocity along x")
    vy: str = _column("the velocity along y")
    vz: str = _column("the velocity along z")


class TrackFile(Section):
    file: str = setting("", "A file of tracks, or a folder of such files.", is_path=True)
    more_files: Names = setting((), "Further files of the same recording.", is_path=True)
    up: Literal["y", "z"] = setting("y", "The axis that points up in the file.")
    frame_rate: float = setting(0.0, "Frames per second. At 0 it is taken from the file.", within=(0, 1e6))
    scale: float = setting(0.0, "Metres per unit of the file. At 0 it is taken from the file.", within=(0, 1e6))
    point: str = setting(
        "",
        "The body point that gives an animal's position, or several separated by commas; by default the mean of all.",
    )
    likelihood: float = setting(0.6, "DeepLabCut points with a lower likelihood count as missing.", within=(0, 1))
    time_unit: Literal["auto", "s", "ms", "cs", "min", "h", "days", "hh:mm", "mm:ss"] = setting(
        "auto", "The unit or format of the file's times, if the column's title does not give it."
    )
    dates: Literal["auto", "dmy", "mdy", "ymd"] = setting(
        "auto", "The order of day, month and year in the file's dates."
    )
    array: str = setting("", "The name of the array that holds the tracks, in a file with several arrays.")
    rows: Literal["auto", "frames", "animals"] = setting("auto", "What the first axis of the file's arrays counts.")
    starts_at: float = setting(
        0.0, "The scene's time at the first sample, for its camera and events.", unit="s", within=(-1e9, 1e9)
    )
    columns: TrackColumns = setting(TrackColumns(), "Which column is which, where their titles are not recognized.")

    @property
    def by_role(self) -> dict[str, str]:
        """The columns that the user has named, by role."""
        return {role: column for role, column in self.columns if column}
