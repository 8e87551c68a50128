"""Reading a curve from an SVG drawing or from the polylines of an OBJ file."""

import io
import logging
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import user_path
from flock3d.core.files.reading import check_readable, read_text
from flock3d.core.setting_types import COORDINATE_RANGE
from flock3d.engine.vectors import length
from flock3d.geometry.vectors import Rows

if TYPE_CHECKING:
    import svgelements

MAX_MEGABYTES = 10
SVG_SAMPLES = 2048  # about, for each subpath

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Polyline:
    points: Rows  # (P, 3)
    is_closed: bool
    is_drawing: bool  # from SVG, so it has no place in the world: it is centred, and its longer side is 1


def read_polyline(name: str) -> Polyline:
    """Read the longest line in a file."""
    path = user_path(name)
    suffix = Path(name).suffix.lower()
    if suffix not in (".svg", ".obj"):
        raise Flock3DError(f"'{name}' is not a curve: use a file that ends in .svg or .obj")
    is_svg = suffix == ".svg"
    check_readable(path, MAX_MEGABYTES)
    try:
        lines = _svg_lines(path.read_bytes()) if is_svg else _obj_lines(read_text(path, MAX_MEGABYTES, True))
    except (SyntaxError, ValueError, LookupError, TypeError, ArithmeticError, RecursionError, OSError) as error:
        raise Flock3DError(f"cannot read the curve {path}: it is damaged ({str(error)[:80]})") from None
    lines = [line for line in lines if len(line) > 1 and np.ptp(line, axis=0).any()]
    if not lines:
        advice = "draw a path" if is_svg else "in Blender, export a curve with no bevel and not as NURBS"
        raise Flock3DError(f"{path} has no line to follow; {advice}")
    if len(lines) > 1:
        log.warning("%s has %d lines, and the flock follows the longest.", path.name, len(lines))
    points = max(lines, key=lambda line: length(np.diff(line, axis=0).T).sum())
    if is_svg:
        sides = np.ptp(points, axis=0)
        points = (points - points.min(axis=0) - sides / 2) / sides.max()
    if not (np.abs(points) <= COORDINATE_RANGE[1]).all():
        raise Flock3DError(f"the points of {path} must be numbers within {COORDINATE_RANGE[1]:,} m of the origin")
    is_closed = bool(np.allclose(points[0], points[-1], rtol=0, atol=1e-6 * np.ptp(points)))
    return Polyline(points, is_closed, is_drawing=is_svg)


def _svg_lines(svg: bytes) -> list[Rows]:
    """The subpaths of the visible shapes. If any shape has a stroke, the rest are taken for background and skipped."""
    import svgelements

    root = ElementTree.fromstring(svg)
    root.attrib.update(width="100%", height="100%")  # the page's size does not matter, and may be in any unit
    _clear_undrawn_elements(root)
    document = svgelements.SVG.parse(io.BytesIO(ElementTree.tostring(root)), reify=False, on_error="raise")
    shapes = [
        each
        for each in document.elements()
        if isinstance(each, svgelements.Shape) and each.values.get("visibility") != "hidden"
    ]
    stroked = [shape for shape in shapes if shape.stroke is not None and shape.stroke.value is not None]
    lines = []
    for shape in stroked or shapes:
        for subpath in svgelements.Path(shape.segments(transformed=False)).as_subpaths():
            segments = [each for each in subpath if not isinstance(each, svgelements.Move)]
            lines.append(_flatten(segments, shape.transform))
    return lines


def _clear_undrawn_elements(root: ElementTree.Element) -> None:
    """Masks and markers are not part of the drawing, and a symbol is only if something uses it."""
    for tag in ("mask", "marker", "symbol"):
        for element in root.findall(f".//{{*}}{tag}"):
            if tag != "symbol" or root.find(".//{*}use") is None:
                element.clear()


def _flatten(segments: "list[svgelements.PathSegment]", to_page: "svgelements.Matrix") -> Rows:
    """Sample the segments into points in the plane z = 0, with y up."""
    parameters = np.linspace(0, 1, max(SVG_SAMPLES // (len(segments) + 1), 2))
    x, y = np.vstack([np.zeros((0, 2)), *(segment.npoint(parameters) for segment in segments)]).T
    right = to_page.a * x + to_page.c * y + to_page.e
    down = to_page.b * x + to_page.d * y + to_page.f
    return np.column_stack([right, -down, 0 * x])


def _obj_lines(obj: str) -> list[Rows]:
    """Chain the file's edges into lines. Blender writes each edge separately, in any order, and trimesh reads none."""
    points: list[list[float]] = []
    neighbors: dict[int, list[int]] = {}
    statements = (line.partition("#")[0].split() for line in obj.splitlines())
    for keyword, *words in filter(None, statements):
        if keyword == "v":
            points.append([float(words[axis]) for axis in range(3)])
        elif keyword == "l":
            numbers = [int(word.partition("/")[0]) for word in words]
            vertices = [number - 1 if number > 0 else len(points) + number for number in numbers]
            for start, end in pairwise(vertices):
                neighbors.setdefault(start, []).append(end)
                neighbors.setdefault(end, []).append(start)
    lines = []
    loose_ends_first = sorted(neighbors, key=lambda vertex: len(neighbors[vertex]) != 1)
    for first in loose_ends_first:
        chain = [first]
        while neighbors[chain[-1]]:
            following = neighbors[chain[-1]].pop(0)
            neighbors[following].remove(chain[-1])
            chain.append(following)
        lines.append(np.array([points[vertex] for vertex in chain]))
    return lines
