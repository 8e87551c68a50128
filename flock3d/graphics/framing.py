"""Composing a shot: where a camera that faces the scene's way has to stand to hold its subject."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from flock3d.geometry.vectors import Rows, Scalars
from flock3d.graphics import plain
from flock3d.scene.camera.orbit import DISTANCES, Camera, Point
from flock3d.scene.settings.view import CameraSettings
from flock3d.scene.world.world import World
from flock3d.sim.birds import Birds, InterpolatedBirds
from flock3d.sim.frame import Frame, concatenate_birds

SAMPLED_BIRDS = 200  # of a species
FILL = 0.86  # of the picture's width and height
OUTERMOST = (0.95, 0.99)  # the birds between these quantiles mark the flock's edge, and those beyond are stragglers
LEAD_SECONDS = 0.9  # the camera aims ahead of the flock, which makes up for part of its lag
APPROACH_LEAD_SECONDS = 1.2  # and farther ahead of one that is coming, which soon outgrows the picture
MIN_DISTANCE = 28.0  # wingspans
MAX_DIAGRAM_SIZE = 120.0  # wingspans
MIN_EYE_HEIGHT = 1.6  # m
PERCHES_KEPT = 0.45  # of their spread; the rest of a crown may be cropped while the flock flies
PERCHES_SHOWN = (2.0, 3.5)  # the perches are kept in view if that is at most so many times farther off than the flock
MIN_CLOSING_RATE = 0.03  # how fast backing away brings a point in, at the least, which bounds the distance


class FlockSample(NamedTuple):
    positions: Rows  # (N, 3) m
    velocities: Rows  # (N, 3) m/s


class PerchSubjects(NamedTuple):
    """Each is some points, (N, 3) m."""

    whole: Rows  # the perches and the twigs
    inner: Rows  # what is kept in view while the flock flies
    base: Rows  # below those


class Framing(NamedTuple):
    center: Point  # m; with `camera.height`, it is at that height
    distance: float  # m from there back to the eye


def flock_framing(frame: Frame, aspect: float, anticipation: float = 0.0) -> Framing | None:
    """Of the flock, with its perches if they are near; in stop mode, of those alone. None if the box is the subject.

    With an `anticipation` of 1 it frames where the flock will be, for a camera that lags.
    """
    world = frame.world
    birds, velocities = flock_sample(frame)
    if _shows_whole_box(frame) or not len(birds):
        return None
    settings = frame.scene.camera
    velocity = velocities.mean(axis=0)
    forward = forward_of(settings)
    approach = min(velocity @ forward, 0) * forward
    birds = birds + anticipation * (LEAD_SECONDS * velocity + APPROACH_LEAD_SECONDS * approach)
    flock = frame_subjects([birds], settings, aspect)
    if len(world.perches):
        perches = perch_subjects(world)
        if frame.scene.perching.stop_mode:
            flock = frame_subjects([perches.whole], settings, aspect)
        else:
            flock = _blended(flock, frame_subjects([birds, perches.inner, perches.base], settings, aspect))
    _, species = frame.flocks[0]
    return flock._replace(distance=max(flock.distance, MIN_DISTANCE * species.model.size))


@lru_cache(maxsize=2)  # the camera and the guides of one picture share it
def flock_sample(frame: Frame) -> FlockSample:
    """Some birds of each flock, which are the same from frame to frame."""
    samples = [birds.subset(np.arange(0, len(birds), len(birds) // SAMPLED_BIRDS + 1)) for birds, _ in frame.flocks]
    velocities = np.concatenate([_velocities_of(birds) for birds in samples])
    return FlockSample(concatenate_birds(samples, "positions").astype(float), velocities.astype(float))


def perch_subjects(world: World) -> PerchSubjects:
    """Of a world that has perches."""
    perches = world.perches.positions.T[:: len(world.perches) // SAMPLED_BIRDS + 1]
    twigs = world.branches.ends[:: len(world.branches) // SAMPLED_BIRDS + 1]
    inner = perches + (1 - PERCHES_KEPT) * (perches.mean(axis=0) - perches)
    return PerchSubjects(np.vstack([perches, twigs]), inner, inner * (1, 0, 1))


def frame_subjects(subjects: list[Rows], settings: CameraSettings, aspect: float) -> Framing:
    """Each subject is some points, (N, 3) m, and all but its stragglers are in the picture."""
    camera = _facing(settings)
    both_ways = np.vstack([camera.axes, -camera.axes])
    reaches = np.max([_edge(points @ both_ways.T) for points in subjects], axis=0)
    center = reaches @ both_ways / 2
    if settings.target:
        center = np.array(settings.target)
    elif _keeps_height(settings):
        center[1] = settings.height

    # Each side of the picture bounds the distance at which a point is inside it.
    half_height = FILL * camera.tan_half_fov
    half_width = half_height * aspect
    sides = np.array([(1, 0, -half_width), (-1, 0, -half_width), (0, 1, -half_height), (0, -1, -half_height)])
    outward = sides @ camera.axes
    closing_rates = np.maximum(-outward @ forward_of(settings), MIN_CLOSING_RATE)
    needed = max(float(_edge(((points - center) @ outward.T / closing_rates).max(axis=1))) for points in subjects)
    return Framing(center, float(np.clip(needed, *DISTANCES)))


def framed_camera(settings: CameraSettings, framing: Framing, stand: Point | None = None) -> Camera:
    """With `stand`, the eye is where it would be for a framing centred there, and the camera pans from it."""
    camera = _facing(settings)
    distance = settings.distance or framing.distance
    center = np.array(settings.target) if settings.target else framing.center
    eye = center - distance * forward_of(settings)
    target = eye + distance * camera.axes[2]
    if stand is not None and not settings.target:
        # Looking straight down, a pan would spin the picture, so the camera moves instead.
        eye = eye + (stand - center) * math.cos(math.radians(settings.pitch)) ** 2
    if not _keeps_height(settings) and not (settings.target and settings.distance):
        eye[1] = max(eye[1], min(MIN_EYE_HEIGHT, 0.1 * distance))
    x, y, z = (eye - target).tolist()
    level = math.hypot(x, z)
    yaw = math.degrees(math.atan2(x, z)) if level > 1e-6 * distance else settings.yaw
    pitch = math.degrees(math.atan2(y, level))
    return Camera(target, math.hypot(level, y), yaw, pitch, settings.field_of_view, settings.roll)


def forward_of(settings: CameraSettings) -> Point:
    """The unit vector along which the camera closes in: where it looks, or level if it keeps to a height."""
    forward: Point = Camera(np.zeros(3), 1.0, settings.yaw, 0 if _keeps_height(settings) else settings.pitch, 1).axes[2]
    return forward


def _keeps_height(settings: CameraSettings) -> bool:
    """From a height of its own, a camera that looks down could not see the flock."""
    return settings.height is not None and not settings.target and settings.pitch <= 0


def _shows_whole_box(frame: Frame) -> bool:
    """A flock has no middle in a wrapped box, and on the plain stage a small box is a diagram, which holds still."""
    box = frame.world.box
    _, species = frame.flocks[0]
    is_small = box.boundary == "walls" and box.size.max() <= MAX_DIAGRAM_SIZE * species.model.size
    return bool(box.wraps or frame.world.page or (plain.is_shown(frame.scene) and is_small))


def _velocities_of(birds: Birds) -> Rows:
    """Between two steps they are blended, or the window's camera would run ahead of a film's in a turn."""
    if not isinstance(birds, InterpolatedBirds):
        return birds.velocities
    blended: Rows = birds.before.velocities + birds.share * (birds.after.velocities - birds.before.velocities)
    return blended


def _blended(flock: Framing, with_perches: Framing) -> Framing:
    """The perches are let go as they would make the flock too small."""
    weight = float(np.interp(with_perches.distance / flock.distance, PERCHES_SHOWN, (1, 0)))
    center = flock.center + weight * (with_perches.center - flock.center)
    return Framing(center, flock.distance + weight * (with_perches.distance - flock.distance))


def _edge(values: Scalars) -> Scalars:
    """The mean between the OUTERMOST quantiles, along the first axis. It changes more smoothly than one would."""
    first, last = (round(share * (len(values) - 1)) for share in OUTERMOST)
    edge: Scalars = np.sort(values, axis=0)[first : last + 1].mean(axis=0)
    return edge


def _facing(settings: CameraSettings) -> Camera:
    return Camera(np.zeros(3), 1.0, settings.yaw, settings.pitch, settings.field_of_view, settings.roll)
