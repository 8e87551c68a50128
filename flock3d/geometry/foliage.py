"""A tree's foliage: sprays of leaves on twigs. One spray is repeated, as leaves or as a card that pictures them."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

from flock3d.engine.vectors import cross, length, normalize
from flock3d.geometry.limbs import Limbs
from flock3d.geometry.scenery import Surface
from flock3d.geometry.vectors import GOLDEN_ANGLE, UP, Indices, Rows, Scalars, Vectors
from flock3d.geometry.wood import twig_tubes

SPRAYS_PER_TREE = 1300
BARE_TWIGS_PER_TREE = 1400
SPRAY_LENGTH = 0.066  # of the tree's height
LEAF_LENGTH = 0.07  # of the spray's length
SPRAY_MIDDLE = 0.6  # the same, from its base
TWIG_RADIUS = 0.008  # the same, at its base
DARK_LEAF, LIGHT_LEAF = np.array([(0.052, 0.08, 0.032), (0.11, 0.135, 0.05)])  # linear RGB
# A spray's frame has x along its twig, y across it and z out of its plane. So has a leaf's, about its midrib.
LEAF_OUTLINE = np.array(
    [(0, 0, 0), (0.16, 0.33, 0.13), (0.62, 0.3, 0.02), (1, 0, -0.2), (0.62, -0.3, 0.05), (0.16, -0.33, 0.16)]
)
SIMPLE_OUTLINE = np.array([(0, 0, 0), (0.45, 0.38, 0.08), (1, 0, -0.08), (0.45, -0.38, 0.08)])
# Where each starts along the twig, its angle to it, and its length.
SIDE_SHOOTS = ((0.16, 0.85, 0.44), (0.28, -0.8, 0.48), (0.42, 0.7, 0.4), (0.55, -0.68, 0.36), (0.7, 0.6, 0.25))
SHOOT_TAPER = (1, 0.8, 0.55, 0.25)  # of its radius, at each of its points
ZIGZAG = 0.055  # of a shoot's length
LEAF_SPACING = 0.024  # along a shoot, on average; they crowd toward its tip
CARD_CORNERS = np.array([(0.05, -0.55, 0), (1.15, -0.55, 0), (0.05, 0.55, 0), (1.15, 0.55, 0)])
CARD_PIXELS = 512


class Sprays(NamedTuple):
    origins: Rows  # (S, 3) m
    frames: NDArray[Any]  # (S, 3, 3): the rows are its axes, scaled by its length in m
    outward: Rows  # (S, 3) unit, from the middle of its clump and of the crown
    colors: NDArray[Any]  # (S, 4) linear RGB, and openness to the sky

    def thinned(self, share: float) -> "Sprays":
        """They are in random order, so the first so many are an even sample."""
        return Sprays(*(values[: round(share * len(values))] for values in self))

    def clear_of(self, points: Rows, clearance: float) -> "Sprays":
        """Those whose middle is farther than so many metres from all the points."""
        middles = self.origins + SPRAY_MIDDLE * self.frames[:, 0]
        kept = scipy.spatial.KDTree(points).query(middles, distance_upper_bound=clearance)[0] > clearance
        return Sprays(*(values[kept] for values in self))

    def place(self, points: NDArray[Any]) -> NDArray[Any]:
        """Points of the spray, (..., 3), in each of these, (S, ..., 3)."""
        placed = points.reshape(-1, 3) @ self.frames + self.origins[:, None]
        return placed.reshape(len(placed), *points.shape)  # type: ignore[no-any-return]


class _Spray(NamedTuple):
    shoots: NDArray[Any]  # (T, P, 3) the points of each
    leaf_bases: Rows  # (L, 3)
    leaf_frames: NDArray[Any]  # (L, 3, 3), scaled by the leaf's length
    tones: Scalars  # (L,) factors on the colour


def grow_sprays(limbs: Limbs, twigs: Indices, density: float, perches: Rows, clearance: float) -> Sprays:
    """On a tree's youngest limbs. With a lower `density` there are fewer, and larger.

    So that a perched bird can be seen, a tunnel of radius `clearance` is left open outward from each perch.
    """
    rng = np.random.default_rng(len(twigs))
    count = round(SPRAYS_PER_TREE * density)
    tips = limbs.paths[twigs, -1]
    center = (tips.max(axis=0) + tips.min(axis=0))[:, None] / 2
    half_size = np.ptp(tips, axis=0)[:, None] / 2 + 1e-3
    height = tips[:, 1].max() - limbs.paths[0, 0, 1]

    # A limb with more space around it bears more, and some bear far more than others, which opens gaps in the crown.
    # The shaded middle is nearly bare, so the sky shows through behind a perched bird.
    room = scipy.spatial.KDTree(tips).query(tips, [6])[0][:, 0] + 1e-6
    room = room.clip(max=np.median(room))  # or a lone tip would bear a clump that seems to float
    exposure = length((tips.T - center + 0.5 * half_size * UP) / half_size).clip(0.3, 1.1)
    seats = scipy.spatial.KDTree(perches).query_ball_point(tips, 3 * clearance, return_length=True)
    vigour = room * exposure**2.5 * rng.lognormal(0, 0.6, len(tips)) / (1 + 0.8 * seats) ** 2
    bearers = rng.choice(len(twigs), count, p=vigour / vigour.sum())
    origins = limbs.at(twigs[bearers], 1 - 0.85 * rng.random(count) ** 1.5).T
    along_limb = normalize((tips - limbs.paths[twigs, 0])[bearers].T)
    directions = normalize(
        0.55 * along_limb + normalize(rng.normal(size=(3, count))) * [[1], [0.6], [1]] - 0.22 * UP, UP
    )
    lengths = SPRAY_LENGTH * height / np.sqrt(density) * rng.uniform(0.7, 1.3, count)
    frames = spray_frames(directions, lengths, rng)

    middles = origins + SPRAY_MIDDLE * frames[:, 0].T
    in_crown = (middles - center) / (half_size + lengths.mean())
    outward = normalize(0.8 * in_crown + 0.55 * directions + 0.45 * UP, UP)
    hues = 0.6 * rng.random(len(twigs))[bearers] + 0.4 * rng.random(count)
    overhead = middles.T + 0.5 * lengths[:, None] * UP.T
    crowding = scipy.spatial.KDTree(middles.T).query_ball_point(overhead, 0.8 * lengths.mean(), return_length=True)
    openness = np.clip(0.4 + 0.6 * length(in_crown) + 0.2 * in_crown[1], 0.25, 1) * np.maximum(0.96**crowding, 0.4)
    colors = np.column_stack([DARK_LEAF + hues[:, None] * (LIGHT_LEAF - DARK_LEAF), openness])

    level_outward = normalize((perches.T - center) * [[1], [0.2], [1]]).T
    tunnels = np.vstack([perches + clearance * step * level_outward for step in (0, 1.3, 2.6)])
    return Sprays(origins.T, frames, outward.T, colors).clear_of(tunnels, clearance)


def bare_twigs(limbs: Limbs, bearers: Indices, density: float, perches: Rows, clearance: float) -> Sprays:
    """Smaller sprays all through a crown, whose leaves are not drawn. They keep clear of the perches."""
    rng = np.random.default_rng(len(bearers))
    chosen = rng.choice(bearers, round(BARE_TWIGS_PER_TREE * density))
    along_limb = normalize((limbs.paths[chosen, -1] - limbs.paths[chosen, 0]).T)
    directions = normalize(along_limb + 0.6 * rng.normal(size=along_limb.shape) + 0.2 * UP, UP)
    lengths = 0.62 * SPRAY_LENGTH * np.ptp(limbs.paths[..., 1]) * rng.uniform(0.5, 1.3, len(chosen))
    origins = limbs.at(chosen, np.sqrt(rng.random(len(chosen))))
    sprays = Sprays(origins, spray_frames(directions, lengths, rng), directions.T, np.ones((len(chosen), 4)))
    return sprays.clear_of(perches, 0.6 * clearance)


def twig_mesh(sprays: Sprays, color: ArrayLike) -> Surface:
    shoots = sprays.place(_spray().shoots)
    thickness = np.outer(np.linalg.norm(sprays.frames[:, 0], axis=1), [1] + [0.6] * len(SIDE_SHOOTS))
    return twig_tubes(shoots.reshape(-1, len(SHOOT_TAPER), 3), TWIG_RADIUS * np.outer(thickness, SHOOT_TAPER), color)


def leaf_mesh(sprays: Sprays, is_fine: bool) -> Surface:
    """If not `is_fine`, an eighth of the leaves stand for all of them."""
    outline, scale, stride = (LEAF_OUTLINE, 1, 1) if is_fine else (SIMPLE_OUTLINE, 2.8, 8)
    spray = _spray()
    bases, frames, tones = spray.leaf_bases[::stride], spray.leaf_frames[::stride], spray.tones[::stride]
    positions = sprays.place(bases[:, None] + scale * outline @ frames)  # (S, L, corners, 3)
    faces_out = frames[:, 2] @ sprays.frames
    faces_out /= np.linalg.norm(faces_out, axis=-1, keepdims=True)
    faces_out *= np.sign((faces_out * sprays.outward[:, None]).sum(axis=-1, keepdims=True))
    # The normals lean outward, or the crown would be shaded as a flat speckle.
    normals = normalize((0.8 * faces_out + sprays.outward[:, None]).reshape(-1, 3).T).T
    colors = sprays.colors[:, None] * np.column_stack([tones, tones, tones, np.ones_like(tones)])
    fan = [corner for second in range(1, len(outline) - 1) for corner in (0, second, second + 1)]
    return Surface(
        positions=positions.reshape(-1, 3),
        normals=normals.repeat(len(outline), axis=0),
        colors=colors.reshape(-1, 4).repeat(len(outline), axis=0),
        grain=np.tile(outline[:, :2], (len(normals), 1)),
        faces=(len(outline) * np.arange(len(normals))[:, None] + fan).reshape(-1, 3),
    )


def card_mesh(sprays: Sprays) -> Surface:
    """A quad for each spray, to be textured with `card_image`."""
    count = len(sprays.origins)
    return Surface(
        positions=sprays.place(CARD_CORNERS).reshape(-1, 3),
        normals=sprays.outward.repeat(4, axis=0),
        colors=sprays.colors.repeat(4, axis=0),
        grain=np.tile([(0, 1), (1, 1), (0, 0), (1, 0)], (count, 1)),
        faces=(4 * np.arange(count)[:, None] + [0, 1, 2, 2, 1, 3]).reshape(-1, 3),
    )


@cache
def card_image() -> Image.Image:
    """The spray seen flat. Its RGB is half the factor on the leaves' colour."""
    spray = _spray()
    image = Image.new("RGBA", (CARD_PIXELS, CARD_PIXELS), (128, 128, 128, 0))
    draw = ImageDraw.Draw(image)

    def to_pixels(points: Rows) -> list[float]:
        shares = (points - CARD_CORNERS[0])[:, :2] / np.ptp(CARD_CORNERS, axis=0)[:2]
        return (CARD_PIXELS * shares).ravel().tolist()  # type: ignore[no-any-return]

    for shoot in spray.shoots:
        draw.line(to_pixels(shoot), (110, 55, 110, 255), width=4)
    for base, frame, tone in zip(*spray[1:], strict=True):
        # Enlarged, because a card seen from its edge shows none of the leaves that would stick out of it.
        draw.polygon(to_pixels(base + 1.15 * LEAF_OUTLINE @ frame), (round(128 * tone),) * 3 + (255,))
    return image


def spray_frames(directions: Vectors, lengths: Scalars, rng: np.random.Generator) -> NDArray[Any]:
    """For `Sprays.frames`. A spray tends to lie level."""
    sides = normalize(cross(UP + 0.9 * rng.normal(size=directions.shape), directions), UP)
    frames: NDArray[Any] = (np.stack([directions, sides, cross(directions, sides)]) * lengths).transpose(2, 0, 1)
    return frames


@cache
def _spray() -> _Spray:
    """A zigzag twig of length 1 with side shoots above and below it, and leaves in a spiral along each."""
    rng = np.random.default_rng(3)
    nodes = np.linspace(0, 1, len(SHOOT_TAPER))

    def points_at(shoot: Rows, along: Scalars | float) -> Rows:
        return np.stack([np.interp(along, nodes, axis) for axis in shoot.T], axis=-1)

    shoots: list[Rows] = []
    bases, midribs = [], []
    for index, (start, angle, reach) in enumerate(((0.0, 0.0, 1.0), *SIDE_SHOOTS)):
        ahead = normalize(np.array([np.cos(angle), np.sin(angle), 0.5 * np.sin(2.4 * index)]))
        bends = rng.normal(0, ZIGZAG, (len(nodes), 3)) * np.sign(nodes)[:, None] - np.outer(nodes**2, (0, 0, 0.12))
        shoots.append((points_at(shoots[0], start) if shoots else 0) + reach * (np.outer(nodes, ahead) + bends))
        ranks = np.arange(round(0.75 * reach / LEAF_SPACING))
        bases.append(points_at(shoots[-1], 1 - 0.65 * (ranks / len(ranks)) ** 1.3))
        turns = GOLDEN_ANGLE * (ranks + index)
        aside = np.outer((-ahead[1], ahead[0], 0), np.cos(turns)) + np.outer((0, 0, 0.55), np.sin(turns))
        midribs.append(0.6 * ahead[:, None] + aside - [[0], [0], [0.15]])
    count = sum(map(len, bases))
    ahead = normalize(np.hstack(midribs) + rng.normal(0, 0.25, (3, count)))
    across = normalize(cross(np.array([[0], [0], [1]]) + 0.5 * rng.normal(size=(3, count)), ahead))
    frames = np.stack([ahead, across, cross(ahead, across)]) * LEAF_LENGTH * rng.uniform(0.65, 1.3, count)
    return _Spray(np.array(shoots), np.vstack(bases), frames.transpose(2, 0, 1), rng.uniform(0.72, 1.3, count))
