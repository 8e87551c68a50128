"""The parts of animated meshes, sampled at a steady rate for `viewer/picture/moving_parts.js`."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError
from flock3d.geometry.mesh import Mesh
from flock3d.geometry.vectors import Scalars
from flock3d.graphics.gl.programs import Defines
from flock3d.graphics.passes.shadow_maps import Matrix
from flock3d.scene.world.animated_props import MAX_PART_SPEED, AnimatedProp
from flock3d.web.picture.assets import Assets, Content
from flock3d.web.picture.props import piece_draws, piece_mesh

RIGID_RATE = 60  # samples a second
MAX_RIGID_POSES = 100_000  # parts times samples, of one mesh
DEFORMING_RATE = 24
MAX_DEFORMED_VERTICES = 1_000_000  # vertices times samples
MIN_RATE = 8  # to which the samples are thinned to fit


def moving_parts(assets: Assets, prop: AnimatedProp, defines: Defines, to_map: Matrix) -> Iterator[Content]:
    def part(piece: Mesh, meshes: Sequence[int], matrices: NDArray[Any], rate: float) -> Content:
        shaded, caster = piece_draws(assets, piece, meshes[0], defines, np.eye(4), to_map, is_ground=False)
        speeds = rate * np.linalg.norm(np.diff(matrices[:, :3, 3], axis=0), axis=1)
        return {
            "start": prop.starts_at,
            "rate": rate,
            "meshes": meshes,
            "cuts": np.flatnonzero(speeds > MAX_PART_SPEED).tolist(),
            "shaded": {"draw": shaded, "uniform": "model_matrix", "matrices": _column_major(matrices)},
            "casters": {"draw": caster, "uniform": "to_map", "matrices": _column_major(to_map @ matrices)},
        }

    rigid = prop.asset.rigid
    if rigid:
        times, rate = _sample_times(prop, RIGID_RATE, MAX_RIGID_POSES // len(rigid))
        for asset, matrices in zip(rigid, prop.rigid_poses(times).matrices().swapaxes(0, 1), strict=True):
            for piece in asset.centered_pieces:
                yield part(piece, [piece_mesh(assets, piece)], matrices, rate)
    if prop.deforms:
        vertices = sum(len(piece.positions) for piece in prop.asset.parts.deforming)
        times, rate = _sample_times(prop, DEFORMING_RATE, MAX_DEFORMED_VERTICES // vertices)
        for poses in zip(*map(prop.deformed, times), strict=True):
            yield part(poses[0], [piece_mesh(assets, pose) for pose in poses], np.eye(4)[None], rate)


def _sample_times(prop: AnimatedProp, rate: float, max_count: int) -> tuple[Scalars, float]:
    seconds = prop.playhead(math.inf)
    if seconds * MIN_RATE > max_count:
        raise Flock3DError(
            f"the animation of {prop.settings.path} lasts {seconds:g} s, and a page can hold "
            f"{max_count / MIN_RATE:.1f} s of it; shorten it, decimate the mesh, or render a film"
        )
    rate = min(rate, max_count / seconds)
    return prop.starts_at + np.arange(math.ceil(seconds * rate) + 1) / rate, rate


def _column_major(matrices: NDArray[Any]) -> NDArray[np.float32]:
    return matrices.swapaxes(1, 2).astype(np.float32).ravel()
