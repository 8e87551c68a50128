"""TRex: a file for each animal, in centimetres, as NPZ or CSV."""

import re

from flock3d.scene.settings.place import TrackFile
from flock3d.tracks.sheet import Sheet


def in_its_terms(sheet: Sheet, settings: TrackFile) -> Sheet:
    """Its plain X and Y are the head's, and its velocities too. Any other sheet is left as it is."""
    places = {re.sub(r"\s*\(.*", "", title).strip(): place for place, title in enumerate(sheet.titles)}
    body = next((each for each in ("#wcentroid", "#centroid", "#pcentroid") if f"X{each}" in places), None)
    if (body is None and "cm_per_pixel" not in places) or "x" in settings.chosen or not len(sheet.cells):
        return sheet
    body = "" if settings.point.lower() == "head" or body is None else body
    single = {
        name: float(sheet.cells[places[name]].iloc[0]) for name in ("frame_rate", "cm_per_pixel") if name in places
    }
    is_calibrated = single.get("cm_per_pixel") != 1
    # Its own times are rounded to single precision.
    wanted = {"frame": "frame", "id": "id"} | ({} if single.get("frame_rate") else {"time": "time"})
    wanted |= {f"{axis}{body}": f"{axis} ({'cm' if is_calibrated else 'px'})" for axis in "XY"}
    columns = {title: sheet.cells[places[name]].array for name, title in wanted.items() if name in places}
    notes = [f"An animal is its X{body} and Y{body}."]
    return Sheet.of("TRex", columns, frame_rate=single.get("frame_rate", 0), from_video=True, notes=notes)
