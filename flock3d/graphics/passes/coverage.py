"""A large, far flock as one layer of optical depth, summed with numpy.

A software renderer takes far longer over a point sprite than numpy does over a bird, so the lower qualities use this.
The layer has one colour and one depth for all its birds.
"""

from typing import Any, NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.engine.opengl.context import Context
from flock3d.engine.vectors import cross, dot, length
from flock3d.geometry.vectors import Indices, Scalars, Vectors
from flock3d.graphics.gl.draw_call import DrawCall, Uniforms
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.instancing.record import interpolation_ends
from flock3d.graphics.silhouettes import silhouette_areas
from flock3d.graphics.view import View
from flock3d.scene.creatures.creature import gaits
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds, InterpolatedBirds
from flock3d.sim.frame import Frame

MIN_BIRDS = 3000  # fewer are quick enough as sprites
MAX_LENGTH = 9.0  # pixels; a larger bird is left to the meshes
MAX_SPECK = 0.9  # square pixels; a larger bird is three specks, its body and each wing
WING_OFFSET = 0.27  # wingspans
MAX_COVERAGE = 0.95  # of a pixel, by one speck
REFLECTED_STRIDE = 4  # ripples blur a reflection, so it is made from one speck in so many
MAX_CAMERA_DRIFT = 0.1  # of its distance to the target; when it has moved farther, the specks are made again


class Specks(NamedTuple):
    positions: Vectors  # (3, S) m, at the later step
    moves: Vectors  # (3, S) m, since the earlier one
    areas: Scalars  # (S,) m², as projected onto the picture's plane


class Layer(NamedTuple):
    optical_depths: NDArray[np.float32]  # (rows, columns), with the bottom row first
    bounds: tuple[int, int, int, int]  # its left, bottom, right and top in the picture, pixels


class CoveragePass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._quad = DrawCall(programs, "birds/coverage")
        self._texture = gl.texture((1, 1), 1, dtype="f4")
        self._key: tuple[object, ...] = ()
        self._made_for: View | None = None
        self._specks: Specks | None = None  # None if too few birds are far
        self._near: Birds | None = None
        self._lag: float | None = None  # from 0 at the later step to 1 at the earlier; None if there is no layer

    def take_far_birds(
        self, birds: Birds, species: Species, frame: Frame, longest_side: float, silhouettes: NDArray[Any], view: View
    ) -> Birds:
        """Put the far birds into the layer, if there are enough of them, and return the others.

        `longest_side` is the model's, in wingspans.
        """
        key = (*interpolation_ends(birds), species.model, species.variation, frame.hidden_ids, view.focal_length)
        drift = np.linalg.norm(view.eye - self._made_for.eye) if self._made_for else np.inf
        if key != self._key or drift > MAX_CAMERA_DRIFT * view.camera.distance:
            self._key, self._made_for = key, view
            self._specks, near_rows = _specks_of(birds, species, frame, longest_side, silhouettes, view)
            self._near = birds.subset(near_rows) if self._specks else None
        if self._near is None:
            return birds
        if isinstance(birds, InterpolatedBirds) and isinstance(self._near, InterpolatedBirds):
            self._lag = 1 - birds.share
            return self._near.at(birds.share)
        self._lag = 0.0
        return self._near

    def clear(self) -> None:
        self._lag = None

    def draw(self, view: View, defines: Defines, uniforms: Uniforms) -> None:
        if self._lag is None or self._specks is None:
            return
        stride = REFLECTED_STRIDE if view.is_mirrored else 1
        positions, moves, areas = (values[..., ::stride] for values in self._specks)
        positions = positions - np.float32(self._lag) * moves
        layer = splat(positions, stride * areas, view)
        if layer is None:
            return
        height, width = layer.optical_depths.shape
        if width > self._texture.width or height > self._texture.height:
            size = np.maximum(self._texture.size, np.add(view.size, 2))
            self._texture.release()
            self._texture = self._gl.texture(tuple(size), 1, dtype="f4")
        self._texture.write(layer.optical_depths, viewport=(0, 0, width, height))
        self._texture.use()
        self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST)
        center = tuple(positions[:, ::64].mean(axis=1))
        self._quad.draw_quads(defines, {**uniforms, "bounds": layer.bounds, "center": center})

    def release(self) -> None:
        self._quad.release()
        self._texture.release()


def splat(positions: Vectors, areas: Scalars, view: View) -> Layer | None:
    """Share each speck among four pixels by a tent filter, and sum -log(1 - coverage). None if none is in view."""
    width, height = view.size
    offsets = positions - view.eye.astype(np.float32)[:, None]
    across, upward, depths = (dot(offsets, view.matrix[:3, axis, None]) for axis in (0, 1, 3))
    is_seen = np.maximum(abs(across), abs(upward)) < depths
    if not is_seen.any():
        return None
    inverse_depths = 1 / depths[is_seen]
    coverages = areas[is_seen] * np.square(inverse_depths * np.float32(view.focal_length))
    x = across[is_seen] * inverse_depths * (width / 2) + (width - 1) / 2
    y = upward[is_seen] * inverse_depths * (height / 2) + (height - 1) / 2
    columns, rows = np.floor(x), np.floor(y)
    left, bottom, right, top = int(columns.min()), int(rows.min()), int(columns.max()) + 2, int(rows.max()) + 2

    pitch = right - left
    corners = (rows.astype(np.intp) - bottom) * pitch + (columns.astype(np.intp) - left)
    optical_depths = np.zeros((top - bottom) * pitch, np.float32)
    rightward = x - columns
    upper = coverages * (y - rows)
    for row_offset, in_row in ((0, coverages - upper), (pitch, upper)):
        to_right = in_row * rightward
        for offset, shares in ((row_offset, in_row - to_right), (row_offset + 1, to_right)):
            np.subtract.at(optical_depths[offset:], corners, np.log(1 - np.minimum(shares, MAX_COVERAGE)))
    return Layer(optical_depths.reshape(-1, pitch), (left, bottom, right, top))


def _specks_of(
    birds: Birds, species: Species, frame: Frame, longest_side: float, silhouettes: NDArray[Any], view: View
) -> tuple[Specks | None, Indices]:
    """The specks of the far birds, and the rows of the others."""
    _, after = interpolation_ends(birds)
    positions, headings, ups = (np.asarray(rows.T, np.float32) for rows in (after.positions, after.headings, after.ups))
    spans = species.model.display_scale * after.wingspans(species)
    to_eye = view.eye.astype(np.float32)[:, None] - positions
    inverse_distances = 1 / (length(to_eye) + 1e-9)
    pixels_per_metre = np.float32(view.focal_length) * inverse_distances
    is_far = spans * pixels_per_metre < MAX_LENGTH / longest_side
    if np.count_nonzero(is_far) < MIN_BIRDS:
        return None, np.zeros(0, int)

    to_eye *= inverse_distances
    lefts = cross(ups, headings)
    views = np.array([dot(to_eye, lefts), dot(to_eye, ups), dot(to_eye, headings)])
    # Away from the middle of the picture, the projection stretches a bird along the radius.
    obliquities = abs(dot(to_eye, view.matrix[:3, 3:])).clip(0.2)
    areas = silhouette_areas(silhouettes, views, gaits(after)) * np.square(spans) * is_far / obliquities
    moves = np.asarray(birds.moves.T, np.float32) if isinstance(birds, InterpolatedBirds) else np.zeros_like(positions)

    large = np.flatnonzero(areas * np.square(pixels_per_metre) > MAX_SPECK)
    areas[large] /= 3
    areas *= frame.shows(after.ids)
    bodies, wings = positions.take(large, 1), WING_OFFSET * spans[large] * lefts.take(large, 1)
    specks = Specks(
        np.hstack([positions, bodies + wings, bodies - wings]),
        np.hstack([moves, *[moves.take(large, 1)] * 2]),
        np.hstack([areas, *[areas[large]] * 2]),
    )
    return specks, np.flatnonzero(~is_far)
