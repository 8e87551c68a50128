"""Why the selected bird turns, as labelled arrows: each behaviour's share, their sum, and the velocity."""

from typing import NamedTuple

import numpy as np

from flock3d.engine.table import center_of
from flock3d.graphics import plain
from flock3d.graphics.debug_draw import color_of
from flock3d.graphics.gl.programs import Size
from flock3d.graphics.lines import Lines, ring, segments
from flock3d.graphics.overlays.text import Label
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.sim.frame import Frame, Individual, joined
from flock3d.sim.inspection import SteeringDebug

LONGEST = 0.24  # of the picture's height
GENTLE = 0.15  # of the budget; weaker steering is not stretched to fill that length
SLIGHT = 0.08  # of the longest; a shorter arrow is left out
CLEAR = 0.55  # of the longest; labels keep this far from the bird, so that they hide no short arrow
HEAD = 0.022  # of the picture's height
VELOCITY_COLOR = (0.45, 0.48, 0.54, 1)
OUTLINE = (0, 0, 0, 0.6)


class Arrow(NamedTuple):
    name: str
    span: Point  # (3,), 1 for the longest that is drawn
    color: tuple[float, ...]
    width: float  # pixels, in a picture 720 high


def arrows(frame: Frame, camera: Camera, size: Size, em: float) -> tuple[list[Lines], list[Label]]:
    """They are scaled to the picture, and shrink together to stay in it. `em` is the text's size in pixels."""
    found, steering = frame.find(frame.scene.look.selected), frame.steering
    if found is None or steering is None or frame.scene.camera.mode == "eyes":
        return [], []
    here = found.position
    if not _in_picture(here[None], camera, size, 0):
        return [], []
    metres = 2 * camera.spread * float(camera.project([here])[1][0])  # in the picture's height, at the bird
    shown, reach = steering_arrows(frame, found, steering), LONGEST * metres
    spans = np.array([each.span for each in shown]).reshape(-1, 3)
    while reach > 0.1 * LONGEST * metres and not _in_picture(here + reach * spans, camera, size, em / 2):
        reach *= 0.95
    lines, labels, boldness = [], [], max(em / size[1] * 48, 1)
    named = [(name, here + reach * span, color) for name, span, color, _ in shown]
    for _, span, color, width in shown:
        lines += _drawn(here, reach * span, HEAD * metres * boldness, camera, color, width * boldness)
    if (aim := cohesion_aim(frame, found, steering)) is not None and _in_picture(aim[None], camera, size, 0):
        color = color_of("cohesion")
        lines += [ring(aim, 0.004 * metres, camera, color, 6), ring(aim, 0.014 * metres, camera, color, 2)]
        named.append(("cohesion aims here", aim, color))
    for name, point, color in named:
        tail, tip = _pixels(np.array([here, point]), camera, size)
        away = (tip - tail) / max(out := float(np.linalg.norm(tip - tail)), 1e-6)
        further = max(CLEAR * LONGEST * size[1] - out, 0)  # pixels
        labels.append(Label(name, color, tuple(tip + further * away), tuple(away)))
        beyond = point + further / size[1] * metres * (away * (1, -1)) @ camera.axes[:2]
        lines.insert(0, segments(point, beyond, (*color[:3], 0.7), 1))
    return lines, labels


def steering_arrows(frame: Frame, found: Individual, steering: SteeringDebug) -> list[Arrow]:
    """The accelerations share one scale, so they add up as drawn."""
    total = sum((each.granted for each in steering.contributions), np.zeros(3))
    pulls = [Arrow("sum", total, (*plain.pen(frame.scene), 1), 4.5)]
    pulls += [Arrow(each.name, each.granted, color_of(each.name), 3) for each in steering.contributions]
    longest = max(GENTLE * steering.budget, *(float(np.linalg.norm(each.span)) for each in pulls))
    velocity = Arrow("velocity", found.alone.velocities[0] / found.species.max_speed, VELOCITY_COLOR, 2)
    scaled = [velocity, *(each._replace(span=each.span / longest) for each in pulls)]
    return [each for each in scaled if np.linalg.norm(each.span) > SLIGHT]


def cohesion_aim(frame: Frame, found: Individual, steering: SteeringDebug) -> Point | None:
    """The middle of the birds that cohesion goes by. In Couzin's zones and at a border it has no such point."""
    species, box = found.species, frame.world.box
    if species.rules != "boids" or not any(each.name == "cohesion" for each in steering.contributions):
        return None
    mates = [frame.species[name] for name in (species.name, *species.joins)]
    positions = joined(mates, "positions")
    if species.cohesion.whole_flock:
        positions = center_of(positions.T, box.period).T
    else:
        positions = positions[np.isin(joined(mates, "ids"), steering.neighbors.get("cohesion", []))]
    if not len(positions) or (species.cohesion.border and not species.cohesion.whole_flock):
        return None
    aim: Point = found.position + box.minimum_image((positions - found.position).T).mean(axis=1)
    return aim


def _pixels(points: Point, camera: Camera, size: Size) -> Point:
    """From the top left, (N, 2). Points behind the eye are far outside."""
    places, depths = camera.project(points)
    return np.where(depths[:, None] > 0, (size + places * (size[1], -size[1])) / 2, -1e9)


def _in_picture(points: Point, camera: Camera, size: Size, margin: float) -> bool:
    pixels = _pixels(points, camera, size)
    return bool(((pixels >= margin) & (pixels <= np.subtract(size, margin))).all())


def _drawn(
    start: Point, span: Point, head: float, camera: Camera, color: tuple[float, ...], width: float
) -> list[Lines]:
    back = -span * min(head / float(np.linalg.norm(span)), 0.5)
    aside = np.cross(back, camera.axes[2]) * 0.45
    tails = [start, start + span + back + aside, start + span + back - aside]
    return [segments(tails, start + span, OUTLINE, width + 1.5), segments(tails, start + span, color, width)]
