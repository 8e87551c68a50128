"""SLEAP's CSV, in pixels. It has a row for each instance, for each frame, or for each body point (a node)."""

import re

import pandas as pd

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.cells import is_blank, parse_numbers, reject_cells
from flock3d.io.tracks.parsing.poses import pose_centroids
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import NO_COLUMN
from flock3d.sim.recording.report import dropped_notes

# With a row for each frame, the titles of one instance share a prefix: a numbered slot, or the name of its track.
INSTANCE_PREFIX = re.compile(r"(inst\d+)\.track|(.+)\.track_score")


def recognizes(source: Source) -> bool:
    titles = set(_canonical_titles(source))
    has_points = any(title.endswith(".x") for title in titles)
    has_instances = bool({"instance.score", "track_score"} & titles) or any(map(INSTANCE_PREFIX.fullmatch, titles))
    has_row_per_point = {"node", "x", "y"} <= titles
    return "frame_idx" in titles and ((has_points and has_instances) or has_row_per_point)


def read(source: Source) -> RawTable:
    table = _parse_table(source)
    instances = _pivot_points(table) if "node" in table else _stack_instances(table)
    instances, notes = _drop_untracked(instances)
    points = [title.removesuffix(".x") for title in instances if title.endswith(".x")]
    points = [point for point in points if f"{point}.y" in instances]
    if instances.empty or not points:
        raise TrackDataError("no row has a position")
    poses = instances[[f"{point}.{axis}" for point in points for axis in "xy"]].to_numpy().reshape(-1, len(points), 2)
    centroids = pose_centroids(poses, instances["track"].factorize()[0], points, source.settings.point)
    x, y = centroids.positions.T
    return RawTable.from_columns(
        "SLEAP",
        {"frame_idx": instances["frame_idx"].array, "track": instances["track"].array, "x": x, "y": y},
        roles={"id": NO_COLUMN if is_blank(instances["track"]).all() else "track"},
        length_unit="px",
        y_is_down=True,
        has_body_points=True,
        notes=notes + centroids.notes,
    )


def _canonical_titles(source: Source) -> list[str]:
    """The titles in SLEAP's own case and spacing. The names of tracks and points stay as they are."""
    titles = []
    for title in source.table.titles:
        prefix, dot, field = title.strip().rpartition(".")
        title = prefix + dot + field.lower().replace(" ", "_")
        titles.append(re.sub(r"(?i)^inst(?=\d|ance\.)", "inst", title))
    return titles


def _parse_table(source: Source) -> pd.DataFrame:
    """The rows that have any coordinate, with those and the frames as numbers, and always a column `track`."""
    table = source.table.cells.set_axis(_canonical_titles(source), axis=1)
    if not table.columns.is_unique:
        raise TrackDataError("it is SLEAP's, but two of its columns have one title")
    for title in table.columns.intersection(["video_path", "video_idx", "video"]):
        if table[title].nunique() > 1:
            raise TrackDataError("it holds several videos; in SLEAP, export one video at a time")
    coordinates = [title for title in table if title.rpartition(".")[2] in ("x", "y")]
    table = table.dropna(subset=coordinates, how="all")
    numeric = ["frame_idx", *coordinates]
    parsed = parse_numbers([table[title] for title in numeric], source.table.has_decimal_commas)
    # The copy defragments the table, or pandas would warn when a column is added.
    table = pd.concat([table.drop(columns=numeric), *parsed], axis=1).copy()
    reject_cells(table["frame_idx"][table["frame_idx"].isna()], "is missing")
    return table.assign(track=table.get("track", ""))


def _stack_instances(table: pd.DataFrame) -> pd.DataFrame:
    """From a row for each frame or instance, to a row for each instance: frame_idx, track, and POINT.x and POINT.y."""
    prefixes = dict.fromkeys(match[1] or match[2] for match in map(INSTANCE_PREFIX.fullmatch, table) if match)
    slots = []
    for prefix in prefixes:
        unprefixed = {title: title.removeprefix(f"{prefix}.") for title in table if title.startswith(f"{prefix}.")}
        slot = table[["frame_idx", *unprefixed]].rename(columns=unprefixed)
        slots.append(slot if "track" in slot else slot.assign(track=prefix))
    instances = pd.concat(slots) if slots else table
    x_titles = [title for title in instances if title.endswith(".x")]
    return instances.dropna(subset=x_titles, how="all").reset_index(drop=True)


def _pivot_points(table: pd.DataFrame) -> pd.DataFrame:
    """From a row for each body point, to a row for each instance."""
    table = table.assign(track=table["track"].astype("string").fillna(""))
    keys = ["frame_idx", "track", "node"]
    table["slot"] = table.groupby(keys).cumcount()  # tells untracked instances apart
    wide = table.set_index([*keys, "slot"])[["x", "y"]].unstack("node")
    return wide.set_axis([f"{point}.{axis}" for axis, point in wide.columns], axis=1).reset_index()


def _drop_untracked(instances: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """An instance with no track belongs to no animal, unless the video has only one. Also returns notes."""
    is_untracked = is_blank(instances["track"])
    if not is_untracked.all():
        return instances[~is_untracked], dropped_notes(is_untracked.sum(), "instances that have no track")
    if instances["frame_idx"].duplicated().any():
        raise TrackDataError(
            "it has several instances in a frame, and no tracks; run tracking in SLEAP, and export again"
        )
    return instances, []
