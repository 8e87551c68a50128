"""SLEAP's CSV, in pixels, with a row for each instance, for each frame or for each point."""

import re

import pandas as pd

from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.cells import is_blank, numbers
from flock3d.io.tracks.parsing.poses import body_centers
from flock3d.io.tracks.parsing.raw_table import Sheet, Table, refuse
from flock3d.io.tracks.parsing.roles import NONE
from flock3d.sim.recording.report import left_out

# In a row for each frame, the columns of one instance share a prefix: a slot's, or else the name of its track.
PREFIX = re.compile(r"(inst\d+)\.track|(.+)\.track_score")


def recognizes(source: Source) -> bool:
    titles = set(_titles(source))
    has_points = any(title.endswith(".x") for title in titles)
    has_instances = {"instance.score", "track_score"} & titles or any(map(PREFIX.fullmatch, titles))
    return "frame_idx" in titles and bool((has_points and has_instances) or {"node", "x", "y"} <= titles)


def read(source: Source) -> Sheet:
    table = source.table.cells.set_axis(_titles(source), axis=1)
    if not table.columns.is_unique:
        raise TrackFault("it is SLEAP's, but two of its columns have one title")
    for title in table.columns.intersection(["video_path", "video_idx", "video"]):
        if table[title].nunique() > 1:
            raise TrackFault("it holds several videos; in SLEAP, export one video at a time")
    coordinates = [title for title in table if title.rpartition(".")[2] in ("x", "y")]
    table = table.dropna(subset=coordinates, how="all")
    numeric = ["frame_idx", *coordinates]
    parsed = numbers([table[title] for title in numeric], source.table.commas_are_decimal)
    table = pd.concat([table.drop(columns=numeric), *parsed], axis=1).copy()  # in one block, to take more columns
    refuse(table["frame_idx"][table["frame_idx"].isna()], "is missing")
    instances, notes = _tracked(_instances(table.assign(track=table.get("track", ""))))
    points = [title.removesuffix(".x") for title in instances if title.endswith(".x") and f"{title[:-1]}y" in instances]
    if instances.empty or not points:
        raise TrackFault("no row has a position")
    poses = instances[[f"{point}.{axis}" for point in points for axis in "xy"]].to_numpy().reshape(-1, len(points), 2)
    centers = body_centers(poses, instances["track"].factorize()[0], points, source.settings.point)
    columns = {"frame_idx": instances["frame_idx"].array, "track": instances["track"].array}
    columns |= dict(zip("xy", centers.positions.T, strict=True))
    roles = {"id": NONE if is_blank(instances["track"]).all() else "track"}
    notes += centers.notes
    return Sheet.of("SLEAP", columns, roles=roles, length_unit="px", from_video=True, has_points=True, notes=notes)


def _titles(source: Source) -> list[str]:
    """As SLEAP writes them. The names of tracks and points keep their case."""
    titles = (title.strip().rpartition(".") for title in source.table.titles)
    lowered = (owner + dot + field.lower().replace(" ", "_") for owner, dot, field in titles)
    return [re.sub(r"(?i)^inst(?=\d|ance\.)", "inst", title) for title in lowered]


def _instances(table: Table) -> Table:
    """With a row for each, and the columns frame_idx, track, and point.x and point.y for each point."""
    if "node" in table:
        return _of_points(table)
    prefixes = dict.fromkeys(match[1] or match[2] for match in map(PREFIX.fullmatch, table) if match)
    slots = []
    for prefix in prefixes:
        own = {title: title.removeprefix(f"{prefix}.") for title in table if title.startswith(f"{prefix}.")}
        slot = table[["frame_idx", *own]].rename(columns=own)
        slots.append(slot if "track" in slot else slot.assign(track=prefix))
    instances = pd.concat(slots) if slots else table
    coordinates = [title for title in instances if title.endswith(".x")]
    return instances.dropna(subset=coordinates, how="all").reset_index(drop=True)


def _of_points(table: Table) -> Table:
    table = table.assign(track=table["track"].astype("string").fillna(""))
    keys = ["frame_idx", "track", "node"]
    table["slot"] = table.groupby(keys).cumcount()  # tells instances with no track apart
    wide = table.set_index([*keys, "slot"])[["x", "y"]].unstack("node")
    return wide.set_axis([f"{point}.{axis}" for axis, point in wide.columns], axis=1).reset_index()


def _tracked(instances: Table) -> tuple[Table, list[str]]:
    """An instance with no track is nobody's, unless the video has only one animal."""
    is_untracked = is_blank(instances["track"])
    if not is_untracked.all():
        return instances[~is_untracked], left_out(is_untracked.sum(), "instances that have no track")
    if instances["frame_idx"].duplicated().any():
        raise TrackFault("it has several instances in a frame, and no tracks; run tracking in SLEAP, and export again")
    return instances, []
