"""The curve that a flock follows: read from a file or given as points, and sampled at even steps."""

import io
import logging
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import scipy

from flock3d.behaviors.guidance.curve import Curve
from flock3d.core.errors import Flock3DError
from flock3d.core.files import check_readable, read_text, user_path
from flock3d.core.setting_types import ANYWHERE
from flock3d.engine.table import Table
from flock3d.geometry.vectors import Rows, length, normalize
from flock3d.scene.world.box import Box

SAMPLES = 2048
MOST_MEGABYTES = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Stroke:
    """What a file holds."""

    points: Rows  # (P, 3)
    is_closed: bool
    is_drawing: bool  # it has no place in the world; it is centred, and its longer side is 1


@dataclass(frozen=True, eq=False)
class Line:
    samples: Table  # `position`, and the unit `way` onward; the last of a closed line is its first
    length: float  # m
    is_closed: bool

    @property
    def points(self) -> Rows:
        return self.samples["position"][:, : self.samples.count].T


def line_of(settings: Curve, stroke: Stroke | None, box: Box) -> Line | None:
    """`stroke` is what its file holds."""
    level = float(box.center[1, 0]) if box.flat else None
    return _line(settings.model_copy(update={"weight": 0, "radius": 0}), stroke, level) if settings.is_drawn else None


@lru_cache(maxsize=32)
def _line(settings: Curve, stroke: Stroke | None, level: float | None) -> Line | None:
    """In a flat world it is laid on the plane at that `level`."""
    points = np.array(stroke.points if stroke else settings.points)
    if stroke and stroke.is_drawing:
        points = settings.size * (points if level is None else points[:, [0, 2, 1]] * (1, 1, -1)) + settings.center
    if level is not None:
        points[:, 1] = level
    is_closed = settings.closed or bool(stroke and stroke.is_closed) or np.array_equal(points[0], points[-1])
    is_closed &= len(np.unique(points, axis=0)) > 2  # to and fro is what an open one does
    points = np.vstack([points, points[:1]]) if is_closed else points
    chords = np.append(0, length(np.diff(points, axis=0).T).cumsum())
    if chords[-1] < 1e-3:
        return None
    is_new = np.append(np.diff(chords) > 1e-9 * chords[-1], True)
    points, chords = points[is_new], chords[is_new]
    points[-1] = points[0] if is_closed else points[-1]
    if stroke:  # a file has all the points that it needs, and may mean its corners
        spline = scipy.interpolate.make_interp_spline(chords, points, k=1)
    else:
        spline = scipy.interpolate.CubicSpline(chords, points, bc_type="periodic" if is_closed else "natural")
    fine = np.linspace(0, chords[-1], 8 * SAMPLES)
    travelled = np.append(0, length(np.diff(spline(fine), axis=0).T).cumsum())
    even = np.interp(np.linspace(0, travelled[-1], SAMPLES), travelled, fine)
    return Line(Table.of(position=spline(even).T, way=normalize(spline(even, 1).T)), float(travelled[-1]), is_closed)


def read_stroke(name: str) -> Stroke:
    """Of several lines in a file, the longest."""
    path, ending = user_path(name), Path(name).suffix.lower()
    if ending not in (".svg", ".obj"):
        raise Flock3DError(f"'{name}' is not a curve: use a file that ends in .svg or .obj")
    check_readable(path, MOST_MEGABYTES)
    try:
        lines = _paths(path.read_bytes()) if ending == ".svg" else _polylines(read_text(path, MOST_MEGABYTES, True))
    except (SyntaxError, ValueError, LookupError, TypeError, ArithmeticError, RecursionError, OSError) as error:
        raise Flock3DError(f"cannot read the curve {path}: it is damaged ({str(error)[:80]})") from None
    lines = [each for each in lines if len(each) > 1 and np.ptp(each, axis=0).any()]
    if not lines:
        advice = "draw a path" if ending == ".svg" else "in Blender, export a curve with no bevel and not as NURBS"
        raise Flock3DError(f"{path} has no line to follow; {advice}")
    if len(lines) > 1:
        log.warning("%s has %d lines, and the flock follows the longest.", path.name, len(lines))
    points = max(lines, key=lambda each: length(np.diff(each, axis=0).T).sum())
    low, sides = points.min(axis=0), np.ptp(points, axis=0)
    points = (points - low - sides / 2) / sides.max() if ending == ".svg" else points
    if not (np.abs(points) <= ANYWHERE[1]).all():
        raise Flock3DError(f"the points of {path} must be numbers within {ANYWHERE[1]:,} m of the origin")
    return Stroke(points, bool(np.allclose(points[0], points[-1], 0, 1e-6 * np.ptp(points))), ending == ".svg")


def _paths(svg: bytes) -> list[Rows]:
    """Those drawn with a stroke, if any are. The rest are more likely a background or a mask."""
    import svgelements

    def sampled(part: Any, to_page: Any) -> Rows:
        drawn = [each for each in part if not isinstance(each, svgelements.Move)]
        shares = np.linspace(0, 1, max(SAMPLES // (len(drawn) + 1), 2))
        x, y = np.vstack([np.zeros((0, 2)), *(each.npoint(shares) for each in drawn)]).T
        return np.column_stack(
            [to_page.a * x + to_page.c * y + to_page.e, -(to_page.b * x + to_page.d * y + to_page.f), 0 * x]
        )

    root = ElementTree.fromstring(svg)
    root.attrib.update(width="100%", height="100%")  # its own size does not matter, and may be in any unit
    for unseen in (each for tag in ("mask", "marker", "symbol") for each in root.iterfind(f".//{{*}}{tag}")):
        if not (unseen.tag.endswith("symbol") and root.find(".//{*}use") is not None):
            unseen.clear()
    elements = svgelements.SVG.parse(io.BytesIO(ElementTree.tostring(root)), reify=False, on_error="raise").elements()
    shapes = [
        each for each in elements if isinstance(each, svgelements.Shape) and each.values.get("visibility") != "hidden"
    ]
    stroked = [each for each in shapes if each.stroke is not None and each.stroke.value is not None]
    paths = [(svgelements.Path(each.segments(transformed=False)), each.transform) for each in stroked or shapes]
    return [sampled(part, to_page) for path, to_page in paths for part in path.as_subpaths()]


def _polylines(obj: str) -> list[Rows]:
    """trimesh reads no lines. Blender writes each edge by itself, and those of an edited mesh in any order."""
    points: list[list[float]] = []
    neighbors: dict[int, list[int]] = {}
    for kind, *words in filter(None, (line.partition("#")[0].split() for line in obj.splitlines())):
        if kind == "v":
            points.append([float(words[axis]) for axis in range(3)])
        elif kind == "l":
            numbers = [int(word.partition("/")[0]) for word in words]
            ends = [each - 1 if each > 0 else len(points) + each for each in numbers]
            for start, end in zip(ends, ends[1:], strict=False):  # noqa: RUF007
                neighbors.setdefault(start, []).append(end)
                neighbors.setdefault(end, []).append(start)
    lines = []
    for first in sorted(neighbors, key=lambda each: len(neighbors[each]) != 1):  # loose ends before loops
        line = [first]
        while neighbors[line[-1]]:
            line.append(neighbors[line[-1]].pop(0))
            neighbors[line[-1]].remove(line[-2])
        lines.append(np.array([points[each] for each in line]))
    return lines
