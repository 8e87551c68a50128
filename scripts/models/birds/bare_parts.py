"""The bill, the eyes and the legs."""

import numpy as np

from flock3d.geometry.mesh import grid_faces, normalize_last_axis
from flock3d.scene.world.perches import STANDING_HEIGHT
from scripts.models.birds import atlas
from scripts.models.birds.anatomy import BELLY, BILL_BASE, UPPER, Species
from scripts.models.birds.body import Loft, flying_loft, perched_loft
from scripts.models.birds.skeleton import FOOT
from scripts.models.lofting import tube_faces
from scripts.models.model import Array, Part

BILL_RINGS = np.array([-0.2, 0, 0.2, 0.45, 0.68, 0.84, 0.94, 1])  # of its length; it starts inside the head
GAPE_HEIGHT = -0.12  # of the bill's half depth, from its axis
EYE_DOME = np.array([(1.05, -0.2), (0.9, 0.14), (0.5, 0.38), (0, 0.48)])  # radius and height, in radii
GRIP_RADIUS = 0.028  # of the twig that the toes curl round
TOES = ((-24, 0.043), (2, 0.055), (28, 0.045), (184, 0.04))  # degrees outward from straight ahead, and length
# Along a toe: the fraction of its length, and its radius. It has a pad under each joint, and ends in a claw.
TOE_PROFILE = np.array(
    [
        (0, 0.0044),
        (0.2, 0.0026),
        (0.36, 0.0034),
        (0.52, 0.0021),
        (0.68, 0.0029),
        (0.76, 0.0015),
        (0.9, 0.001),
        (1, 1e-4),
    ]
)


def mandible(bird: Species, side: int, is_fine: bool) -> Part:
    rings, points = (BILL_RINGS, 7) if is_fine else (BILL_RINGS[[0, 3, 5, 7]], 3)
    along, around = np.meshgrid(rings, np.linspace(0, np.pi, points), indexing="ij")
    uvs = atlas.MANDIBLES[side].to_atlas(np.column_stack([along.clip(0).ravel(), around.ravel() / np.pi]))
    _, _, half_width, half_depth = bird.body[BILL_BASE]
    hook = bird.bill.hook
    # A hooked bill keeps its depth until near the tip, and its lower mandible ends inside the hook.
    taper = 1 - 0.97 * np.sign(along) * np.abs(along) ** (1.35 + 2 * hook)
    reach = along * (1 if side == UPPER else 0.99 - 0.25 * hook)
    gape = GAPE_HEIGHT - 2 * hook * reach.clip(0) ** 3 + (0 if side == UPPER else 0.1 * taper)
    depth = 1.02 - GAPE_HEIGHT if side == UPPER else -1.02 - GAPE_HEIGHT
    ridge = np.sin(around) ** 1.1  # the culmen is narrower than an ellipse
    x = half_width * np.cos(around) * (1 - 0.97 * along) ** 0.8 * (1.06 if side == UPPER else 1)
    offsets = np.stack([x, half_depth * (gape + depth * taper * ridge), bird.bill.length * reach], axis=-1)
    flying, perched = (loft.centers[BILL_BASE] + offsets.reshape(-1, 3) for loft in _lofts(bird))
    faces = grid_faces(*along.shape)
    return Part(flying, uvs, faces[:, ::-1] if side == UPPER else faces, {"head": 1}, {"perched": perched})


def eye(bird: Species, is_fine: bool) -> Part:
    """The left one, as a dome set into the head."""
    profile, sides = (EYE_DOME, 10) if is_fine else (EYE_DOME[[0, 3]], 7)
    angles = np.arange(sides) / sides * 2 * np.pi
    disc = (profile[:, None, :1] * np.column_stack([np.cos(angles), np.sin(angles)])).reshape(-1, 2)
    dome = bird.eye.radius * np.column_stack([disc, profile[:, 1].repeat(sides)])
    place = np.array(bird.eye.station), np.radians(np.array(bird.eye.degrees))

    def placed(loft: Loft) -> Array:
        outward = loft.normals(*place)
        aft = normalize_last_axis(np.cross((0, 1, 0), outward))
        points: Array = loft.at(*place) + dome @ np.array([aft, np.cross(outward, aft), outward])
        return points

    flying, perched = map(placed, _lofts(bird))
    uvs = atlas.EYE.to_atlas(0.5 + 0.47 * disc)
    return Part(flying, uvs, tube_faces(len(profile), sides), {"head": 1}, {"perched": perched})


def leg(bird: Species, is_fine: bool) -> list[Part]:
    """The left one: a feathered thigh, a tarsus that slopes forward, and three toes in front and one behind."""
    foot = np.array(FOOT)
    heel = foot + (0.004, 0.052, -0.032)  # noqa: RUF005
    along_tarsus = np.array([1.05, 0.82, 0.66, 0.4, 0.1, -0.05])[:, None]
    tarsus = foot + along_tarsus * (heel - foot)
    hips = [loft.centers[BELLY] - 0.6 * loft.dorsals[BELLY] + (0.016, 0, 0.012) for loft in _lofts(bird)]
    radii = np.array([0.02, 0.0115, 0.007, 0.0043, 0.0036, 0.0042, 0.005])
    us = np.array([0, 0.15, 0.26, 0.38, 0.62, 0.9, 1])
    weights = np.array([0, 0.9, 1, 1, 1, 1, 1])
    parts = [_tube(np.vstack([hips[0], tarsus]), np.vstack([hips[1], tarsus]), radii, us, weights, atlas.LEG, is_fine)]
    along, radii = TOE_PROFILE.T
    for degrees, length in TOES:
        x, z = np.outer((np.sin(np.radians(degrees)), np.cos(np.radians(degrees))), length * along)
        # The claws press into the bark.
        radius = GRIP_RADIUS + np.interp(along, (0, 0.2, 0.8, 1), (0.003, 0.0018, 0.0015, -0.002))
        arc = z / GRIP_RADIUS
        path = np.column_stack(
            [foot[0] + x, radius * np.cos(arc) - GRIP_RADIUS - STANDING_HEIGHT, radius * np.sin(arc)]
        )
        parts.append(_tube(path, path, radii, along, np.ones(len(path)), atlas.TOE, is_fine))
    return parts


def _lofts(bird: Species) -> tuple[Loft, Loft]:
    return flying_loft(bird), perched_loft(bird)


def _tube(
    flying: Array, perched: Array, radii: Array, us: Array, foot_weights: Array, region: atlas.Region, is_fine: bool
) -> Part:
    """Round a path of R points, which is given for both postures. The other arrays are (R,)."""
    rings, sides = (slice(None), 5) if is_fine else ([0, 2, 4, -1], 3)
    flying, perched, radii, us, foot_weights = (each[rings] for each in (flying, perched, radii, us, foot_weights))
    angles = (np.arange(sides) / sides * 2 * np.pi)[:, None]

    def around(path: Array) -> Array:
        tangents = normalize_last_axis(np.gradient(path, axis=0))[:, None]
        front = normalize_last_axis(np.cross(tangents, (1, 0, 0)))
        radial = np.cos(angles) * front + np.sin(angles) * np.cross(tangents, front)
        points: Array = (path[:, None] + radii[:, None, None] * radial).reshape(-1, 3)
        return points

    uvs = np.column_stack([us.repeat(sides), np.tile(np.abs(angles[:, 0] / np.pi - 1), len(us))])
    weights = {"body": 1 - foot_weights.repeat(sides), "left foot": foot_weights.repeat(sides)}
    faces = tube_faces(len(us), sides)
    return Part(around(flying), region.to_atlas(uvs), faces, weights, {"perched": around(perched)})
