"""Why the selected bird turns, as labelled arrows: the behaviours' accelerations, and the velocity."""

from typing import NamedTuple

import numpy as np

from flock3d.engine.table import center_of
from flock3d.geometry.vectors import Rows
from flock3d.graphics import plain
from flock3d.graphics.canvas import Size
from flock3d.graphics.lines import Color, Lines, ring, segments
from flock3d.graphics.overlays.behavior_colors import color_of
from flock3d.graphics.overlays.text_images import Label
from flock3d.graphics.overlays.text_layout import Rect, TextLayout
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.sim.frame import Frame, Individual, concatenate_birds
from flock3d.sim.steering_report import SteeringReport

MAX_LENGTH = 0.24  # of the image's height
HEAD_LENGTH = 0.022  # of the image's height
MIN_FULL_SCALE = 0.15  # of the steering budget; weaker steering is not stretched to the full length
MIN_LENGTH = 0.04  # of the full length; shorter arrows are left out
LABEL_CLEARANCE = 0.55  # of the full length; labels stay this far from the bird, so that they hide no short arrow
BIRD_CLEARANCE = 1.2  # ems round the bird, which no label covers
VELOCITY_COLOR = (0.45, 0.48, 0.54, 1)
OUTLINE_COLOR = (0, 0, 0, 0.6)


class Arrow(NamedTuple):
    name: str
    vector: Point  # its length is 1 for an arrow of full length
    color: Color
    width: float  # pixels, in an image 720 high


def steering_overlay(frame: Frame, camera: Camera, layout: TextLayout) -> list[Lines]:
    """The arrows are sized for the image, and shrink together to stay inside it. Their labels go into `layout`."""
    size, em = layout.size, layout.em
    bird = frame.find(frame.scene.look.selected)
    steering = frame.steering
    if bird is None or steering is None or frame.scene.camera.mode == "eyes":
        return []
    origin = bird.position
    if not _is_on_screen(origin[None], camera, size):
        return []
    _, depths = camera.project([origin])
    view_height = 2 * camera.tan_half_fov * float(depths[0])  # m that the image's height covers at the bird

    arrows = steering_arrows(frame, bird, steering)
    vectors = np.array([arrow.vector for arrow in arrows]).reshape(-1, 3)
    scale = MAX_LENGTH * view_height
    while scale > 0.1 * MAX_LENGTH * view_height and not _is_on_screen(origin + scale * vectors, camera, size, em / 2):
        scale *= 0.95

    boldness = max(em / size[1] * 48, 1)  # large text gets bold arrows
    head_length = HEAD_LENGTH * view_height * boldness
    lines = []
    anchors = []
    for name, vector, color, width in arrows:
        lines += _arrow_lines(origin, scale * vector, head_length, camera, color, width * boldness)
        anchors.append((name, origin + scale * vector, color))
    target = cohesion_aim(frame, bird, steering)
    has_cohesion = any(arrow.name == "cohesion" for arrow in arrows)
    if has_cohesion and target is not None and _is_on_screen(target[None], camera, size):
        color = color_of("cohesion")
        lines.append(ring(target, 0.004 * view_height, camera, color, 6))
        lines.append(ring(target, 0.014 * view_height, camera, color, 2))
        anchors += [("cohesion aims here", target, color)] if frame.scene.look.all_arrows else []

    # Each label lies farther out than its anchor, with a thin leader line under the arrows.
    (tail,) = _to_pixels(origin[None], camera, size)
    layout.covered.append(Rect(*(tail - BIRD_CLEARANCE * em), *(tail + BIRD_CLEARANCE * em)))
    for name, anchor, color in anchors:
        (tip,) = _to_pixels(anchor[None], camera, size)
        pixel_length = float(np.linalg.norm(tip - tail))
        direction = (tip - tail) / max(pixel_length, 1e-6)
        wanted = tip + max(LABEL_CLEARANCE * MAX_LENGTH * size[1] - pixel_length, 0) * direction
        placed = layout.add_label(Label(name, color, tuple(wanted), tuple(direction)))
        if placed:
            leader_pixels = tip.clip(placed[:2], placed[2:]) - tip
            metres_per_pixel = 2 * camera.tan_half_fov * camera.project([anchor])[1][0] / size[1]
            leader = metres_per_pixel * (leader_pixels * (1, -1)) @ camera.axes[:2]
            lines.insert(0, segments(anchor, anchor + leader, (*color[:3], 0.7), 1))
    return lines


def steering_arrows(frame: Frame, bird: Individual, steering: SteeringReport) -> list[Arrow]:
    """The accelerations share one scale, so with `look.all_arrows` they add up as drawn."""
    shows_all = frame.scene.look.all_arrows
    accelerations = [Arrow("total push", steering.total, (*plain.contrast_color(frame.scene), 1), 4.5)] * shows_all
    shown = steering.contributions if shows_all else steering.strongest
    accelerations += [Arrow(each.name, each.granted, color_of(each.name), 3) for each in shown]
    longest = max((float(np.linalg.norm(arrow.vector)) for arrow in accelerations), default=0)
    full_scale = max(MIN_FULL_SCALE * steering.reference, longest)
    speed = float(np.linalg.norm(bird.alone.velocities[0]))
    full_speed = (speed or 1.0) if bird.species.is_particle else bird.species.max_speed
    velocity = Arrow("going this way", bird.alone.velocities[0] / full_speed, VELOCITY_COLOR, 2)
    arrows = [*(arrow._replace(vector=arrow.vector / full_scale) for arrow in accelerations), velocity]
    return [arrow for arrow in arrows if np.linalg.norm(arrow.vector) > MIN_LENGTH]


def cohesion_aim(frame: Frame, bird: Individual, steering: SteeringReport) -> Point | None:
    """The centroid that cohesion steers toward. There is none with Couzin's zones, or with `cohesion.border`."""
    species = bird.species
    box = frame.world.box
    if species.rules != "boids" or not any(each.name == "cohesion" for each in steering.contributions):
        return None
    flockmates = [frame.species[name] for name in (species.name, *species.joins)]
    positions = concatenate_birds(flockmates, "positions")
    if species.cohesion.whole_flock:
        positions = center_of(positions.T, box.period).T
    elif species.cohesion.border:
        return None
    else:
        positions = positions[np.isin(concatenate_birds(flockmates, "ids"), steering.neighbors.get("cohesion", []))]
    if not len(positions):
        return None
    target: Point = bird.position + box.minimum_image((positions - bird.position).T).mean(axis=1)
    return target


def _to_pixels(points: Rows, camera: Camera, size: Size) -> Rows:
    """Pixels from the top left, (N, 2). A point behind the eye is put far outside the image."""
    projected, depths = camera.project(points)
    pixels = (size + projected * (size[1], -size[1])) / 2
    return np.where(depths[:, None] > 0, pixels, -1e9)


def _is_on_screen(points: Rows, camera: Camera, size: Size, margin: float = 0) -> bool:
    pixels = _to_pixels(points, camera, size)
    return bool(((pixels >= margin) & (pixels <= np.subtract(size, margin))).all())


def _arrow_lines(
    start: Point, vector: Point, head_length: float, camera: Camera, color: Color, width: float
) -> list[Lines]:
    """A shaft and two barbs, over a dark outline."""
    tip = start + vector
    back = -vector * min(head_length / float(np.linalg.norm(vector)), 0.5)
    sideways = np.cross(back, camera.axes[2]) * 0.45
    starts = [start, tip + back + sideways, tip + back - sideways]
    return [segments(starts, tip, OUTLINE_COLOR, width + 1.5), segments(starts, tip, color, width)]
