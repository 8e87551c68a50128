"""idtracker.ai: frames by animals by x and y, in pixels."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from flock3d.files import exists
from flock3d.tracks.limits import TrackFault
from flock3d.tracks.readers import hdf5
from flock3d.tracks.sheet import Sheet, of_poses

ITS_ATTRIBUTES = ("attributes.json", "attributes_tidy.json")  # lie beside its CSV files


def read(file: Any, arrays: dict[str, Any]) -> Sheet:
    places = hdf5.values(arrays["trajectories"])
    if places.ndim != 3 or places.shape[2] != 2 or places.dtype.kind not in "fiu":
        raise TrackFault("its 'trajectories' are not frames by animals by x and y, as idtracker.ai's are")
    names = [
        each.decode() if isinstance(each, bytes) else str(each) for each in file.attrs.get("identities_labels", [])
    ]
    sheet = of_poses("idtracker.ai", places[:, :, None].astype(float), np.arange(len(places)), names, [], "")
    if _number(file, "length_unit") > 0:
        sheet.notes.append("Its length_unit is not used, since the file does not say what unit that is.")
    return replace(sheet, frame_rate=_number(file, "frames_per_second"))


def _number(file: Any, name: str) -> float:
    value = file.attrs.get(name)
    return float(value) if isinstance(value, np.number) and value > 0 else 0.0


def in_its_terms(sheet: Sheet, path: Path) -> Sheet:
    """Its CSV files are plain tables that do not name their unit. Any other sheet is left as it is."""
    is_wide = [title.strip("# ") for title in sheet.titles[:3]] in (["time", "x1", "y1"], ["seconds", "x1", "y1"])
    has_attributes = any(exists(path.with_name(name)) for name in ITS_ATTRIBUTES)
    if path.stem.startswith("trajectories") and (is_wide or has_attributes):
        return replace(sheet, format="idtracker.ai", in_pixels=True, from_video=True)
    return sheet
