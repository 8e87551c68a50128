"""The proportions, orientation and size of the largest group."""

import numpy as np
import scipy

from flock3d.analysis.measures.definition import Category, define
from flock3d.analysis.measures.inputs import Group, MeasureInputs
from flock3d.analysis.pairs import MAX_PAIRED_ANIMALS
from flock3d.geometry.vectors import Scalars

MIN_THICKNESS = 1e-4  # of the length; a thinner group is flat, and has no proportions


@define("width / thickness", "The largest group's width, in thicknesses.", category=Category.SHAPE)
def width_ratio(inputs: MeasureInputs) -> Scalars:
    return inputs.map_largest_groups(lambda group: group.principal_axes.spreads[1] / _thickness(group))


@define("length / thickness", "The largest group's length, in thicknesses.", category=Category.SHAPE)
def length_ratio(inputs: MeasureInputs) -> Scalars:
    return inputs.map_largest_groups(lambda group: group.principal_axes.spreads[0] / _thickness(group))


@define("tilt", "The angle between the largest group's thin axis and the vertical.", unit="°", category=Category.SHAPE)
def tilt(inputs: MeasureInputs) -> Scalars:
    return inputs.map_largest_groups(_tilt)


@define("extent", "The largest distance between two birds of the largest group.", unit="m", category=Category.SHAPE)
def extent(inputs: MeasureInputs) -> Scalars:
    return inputs.map_largest_groups(_diameter)


def _thickness(group: Group) -> float:
    length, _, thickness = group.principal_axes.spreads
    return float(thickness) if thickness > MIN_THICKNESS * length else np.nan


def _tilt(group: Group) -> float:
    thin_axis = group.principal_axes.directions[2]
    return float(np.degrees(np.arccos(min(abs(thin_axis[1]), 1))))


def _diameter(group: Group) -> float:
    points = group.offsets
    if len(points) > MAX_PAIRED_ANIMALS:  # the farthest pair lies on the convex hull
        points = points[scipy.spatial.ConvexHull(points, qhull_options="QJ").vertices]
    return float(scipy.spatial.distance.pdist(points).max())
