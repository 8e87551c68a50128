"""Far trees, bushes and reeds as clouds of points, with about as many points as a plant covers samples."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.mesh import normalize_last_axis
from flock3d.scene.settings.place import Tree
from flock3d.scene.world.trees import grow
from scripts.stages.images import Array

VARIANTS = 12  # of each form
MAX_POINTS = 60_000  # of one plant
BARK_SHADE = 0.45  # relative to the plant's colour


class Form(IntEnum):
    TREE = 0
    BUSH = 1
    BARE_TREE = 2
    REEDS = 3


# For each square sample of a plant's height.
POINT_DENSITY = {Form.TREE: 1.9, Form.BUSH: 3.0, Form.BARE_TREE: 1.0, Form.REEDS: 1.6}


@dataclass(frozen=True)
class Plants:
    form: Form
    roots: Array  # (N, 3) m
    heights: Array  # (N,) m
    colors: Array  # (N, 3) linear RGB


class Points(NamedTuple):
    positions: Array  # (P, 3) m; in a prototype, for a height of 1
    normals: Array  # (P, 3)
    colors: Array  # (P, 3) linear RGB; in a prototype, a factor


def points_of(plants: Plants, sizes: Array, selected: NDArray[np.bool_]) -> Iterator[Points]:
    """The points of the selected plants. `sizes`, (N,), are their heights in samples."""
    rng = np.random.default_rng(len(sizes))  # all plants draw, so that each is the same in every selection
    variants = rng.integers(VARIANTS, size=len(sizes))
    widths = rng.uniform(0.8, 1.3, len(sizes))
    turns = np.exp(2j * np.pi * rng.random(len(sizes)))
    counts = np.clip(POINT_DENSITY[plants.form] * widths * sizes**2, 2, MAX_POINTS).astype(int)
    for variant in range(VARIANTS):
        prototype = _prototype(plants.form, variant)
        members = np.flatnonzero(selected & (variants == variant))
        owners = members.repeat(counts[members])
        ranks = np.arange(len(owners)) - (counts[members].cumsum() - counts[members]).repeat(counts[members])
        offsets = _turned(prototype.positions[ranks], (turns * widths)[owners]) * plants.heights[owners, None]
        normals = _turned(prototype.normals[ranks], turns[owners])
        yield Points(plants.roots[owners] + offsets, normals, plants.colors[owners] * prototype.colors[ranks])


def _turned(vectors: Array, turns: NDArray[np.complex128]) -> Array:
    """Rotated about the vertical, and widened, by a complex number each."""
    level = (vectors[:, 0] + 1j * vectors[:, 2]) * turns
    return np.column_stack([level.real, vectors[:, 1], level.imag])


@cache
def _prototype(form: Form, variant: int) -> Points:
    """In random order, so that the first so many are an even sample."""
    rng = np.random.default_rng([form, variant])
    if form == Form.REEDS:
        return _reeds(rng)
    if form == Form.BARE_TREE:
        return _wood(rng, variant, generations=8, count=MAX_POINTS)
    if form == Form.BUSH:
        return _crown(rng, lowest=0.0, radius=0.55, lobes=14, count=MAX_POINTS)
    wood = _wood(rng, variant, generations=2, count=MAX_POINTS // 25)
    wood = wood._replace(positions=0.62 * wood.positions, colors=BARK_SHADE * wood.colors * (1.0, 0.65, 1.0))
    crown = _crown(rng, rng.uniform(0.16, 0.3), rng.uniform(0.28, 0.46), int(rng.integers(16, 34)), MAX_POINTS)
    order = rng.permutation(len(wood.positions) + MAX_POINTS)
    return Points(*(np.vstack(parts)[order] for parts in zip(wood, crown, strict=True)))


def _crown(rng: np.random.Generator, lowest: float, radius: float, lobes: int, count: int) -> Points:
    """Leaves in tufts, and tufts in lobes, which lie over a dome."""
    outward = normalize_last_axis(rng.normal(size=(lobes, 3)))
    outward[:, 1] = abs(outward[:, 1]) * 1.15 - 0.15
    reach = rng.uniform(0.55, 1, (lobes, 1))
    lobe_centers = outward * reach * (radius, 0.82 - lowest, radius) + (0, lowest + 0.1, 0)
    lobe_of_tuft = rng.integers(lobes, size=14 * lobes)
    in_lobe = normalize_last_axis(rng.normal(size=(len(lobe_of_tuft), 3)))
    tuft_centers = lobe_centers[lobe_of_tuft] + in_lobe * rng.uniform(0.05, 0.15, (len(in_lobe), 1)) * (1, 0.7, 1)

    tufts = rng.integers(len(tuft_centers), size=count)
    positions = tuft_centers[tufts] + rng.normal(size=(count, 3)).clip(-2, 2) * (0.026, 0.018, 0.026)
    normals = normalize_last_axis(
        outward[lobe_of_tuft[tufts]] + 0.8 * in_lobe[tufts] + 0.35 * rng.normal(size=(count, 3))
    )
    shades = rng.uniform(0.7, 1.35, len(tuft_centers))[tufts] * (0.55 + 0.55 * positions[:, 1])
    return Points(positions, normals, np.outer(shades, np.ones(3)))


def _wood(rng: np.random.Generator, seed: int, generations: int, count: int) -> Points:
    """Points on the branches of a tree like those that birds perch in, by the area that each branch shows."""
    branches = grow(Tree(seed=seed + 20, height=1), generations)
    spans = branches.ends - branches.starts
    areas = np.linalg.norm(spans, axis=1).astype(float) * (branches.radii + 0.0006)
    chosen = rng.choice(len(branches), count, p=areas / areas.sum())
    normals = normalize_last_axis(rng.normal(size=(count, 3)))
    on_axis = branches.starts[chosen] + rng.random((count, 1)) * spans[chosen]
    positions = on_axis + normals * branches.radii[chosen, None]
    return Points(positions * (0.72, 1, 0.72), normals, np.ones((count, 3)))


def _reeds(rng: np.random.Generator) -> Points:
    """A clump of leaning stalks."""
    count = 60
    stalks = rng.integers(count, size=MAX_POINTS)
    along = rng.random(MAX_POINTS) * rng.uniform(0.6, 1, count)[stalks]
    level = rng.normal(0, 0.35, (count, 2))[stalks] + rng.normal(0, 0.1, (count, 2))[stalks] * along[:, None] ** 2
    normals = normalize_last_axis(rng.normal((0, 1, 0), size=(MAX_POINTS, 3)))
    return Points(np.insert(level, 1, along, axis=1), normals, np.outer(0.5 + 0.7 * along, np.ones(3)))
