"""The curve that a flock follows, resampled at equal steps of arc length."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import scipy

from flock3d.behaviors.guidance.curve import Curve
from flock3d.engine.table import Table
from flock3d.engine.vectors import length, normalize
from flock3d.geometry.vectors import Rows, Scalars
from flock3d.scene.world.box import Box
from flock3d.scene.world.curve_files import Polyline

SAMPLES = 2048
MIN_LENGTH = 1e-3  # m


@dataclass(frozen=True, eq=False)
class SampledCurve:
    samples: Table  # `position` and the unit tangent; a closed curve repeats its first sample at the end
    length: float  # m
    is_closed: bool

    @property
    def points(self) -> Rows:
        return self.samples["position"][:, : self.samples.count].T


def sample_curve(settings: Curve, polyline: Polyline | None, box: Box) -> SampledCurve | None:
    """`polyline` is the content of `settings.file`, if that is set. None if there is no curve, or it has no length."""
    if not settings.is_drawn:
        return None
    plane_height = float(box.center[1, 0]) if box.flat else None
    shape_only = settings.model_copy(update={"weight": 0, "radius": 0})  # so that changing these hits the cache
    return _sample(shape_only, polyline, plane_height)


@lru_cache(maxsize=32)
def _sample(settings: Curve, polyline: Polyline | None, plane_height: float | None) -> SampledCurve | None:
    points = _world_points(settings, polyline, plane_height)
    is_closed = settings.closed or bool(polyline and polyline.is_closed) or np.array_equal(points[0], points[-1])
    is_closed &= len(np.unique(points, axis=0)) > 2  # two points make no loop, and an open curve is flown both ways
    if is_closed:
        points = np.vstack([points, points[:1]])
    knots = _cumulative_length(points)
    if knots[-1] < MIN_LENGTH:
        return None
    is_distinct = np.append(np.diff(knots) > 1e-9 * knots[-1], True)
    points, knots = points[is_distinct], knots[is_distinct]
    if is_closed:
        points[-1] = points[0]
    if polyline:  # a file has all the points that it needs, and its corners may be intended
        spline = scipy.interpolate.make_interp_spline(knots, points, k=1)
    else:
        spline = scipy.interpolate.CubicSpline(knots, points, bc_type="periodic" if is_closed else "natural")

    fine_parameters = np.linspace(0, knots[-1], 8 * SAMPLES)
    arc_lengths = _cumulative_length(spline(fine_parameters))
    parameters = np.interp(np.linspace(0, arc_lengths[-1], SAMPLES), arc_lengths, fine_parameters)
    samples = Table.of(position=spline(parameters).T, way=normalize(spline(parameters, 1).T))
    return SampledCurve(samples, float(arc_lengths[-1]), is_closed)


def _world_points(settings: Curve, polyline: Polyline | None, plane_height: float | None) -> Rows:
    """A drawing stands upright, except in a flat world, where everything lies in the plane."""
    points = np.array(polyline.points if polyline else settings.points)
    if polyline and polyline.is_drawing:
        if plane_height is not None:
            points = points[:, [0, 2, 1]] * (1, 1, -1)
        points = settings.size * points + settings.center
    if plane_height is not None:
        points[:, 1] = plane_height
    return points


def _cumulative_length(points: Rows) -> Scalars:
    return np.append(0, length(np.diff(points, axis=0).T).cumsum())
