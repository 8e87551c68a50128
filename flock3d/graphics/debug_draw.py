"""Drawing the selected bird's senses: what it can see, and whom it goes by."""

import numpy as np
from PIL import ImageColor

from flock3d.behaviors.registry import known
from flock3d.graphics import plain
from flock3d.graphics.lines import Lines, circle, ring, segments
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.sim.frame import Frame, joined

MOST_LINES = 400  # to the neighbours of one rule
BLIND_COLOR = (0.08, 0.08, 0.12, 0.6)


def color_of(name: str, opacity: float = 1.0) -> tuple[float, ...]:
    """Of the behaviour with this name or label."""
    color = next((each.color for each in known().values() if name in (each.name, each.label)), "white")
    return (*(channel / 255 for channel in ImageColor.getrgb(color)[:3]), opacity)


def sphere(center: Point, radius: float, camera: Camera, name: str) -> list[Lines]:
    """Its true outline, and its equator to show that it is round."""
    offset, (x, _, z) = center - camera.eye, radius * np.eye(3)
    lines, distance = [circle(center, x, z, color_of(name, 0.45), 1.2)], float(np.linalg.norm(offset))
    if distance > radius:
        shrink = np.sqrt(1 - (radius / distance) ** 2)
        first, second = radius * shrink * np.linalg.svd(offset[None])[2][1:]
        lines.append(circle(camera.eye + offset * shrink**2, first, second, color_of(name, 0.9), 1.8))
    return lines


def debug_draw(frame: Frame, camera: Camera) -> list[Lines]:
    steering = frame.steering
    if frame.scene.camera.mode == "eyes" or (found := frame.find(frame.scene.look.selected)) is None:
        return []
    here, heading, span = found.position, found.alone.headings[0].astype(float), found.wingspan
    drawn_span = span * plain.magnification(frame, found.species, camera)
    lines = [ring(here, 0.8 * drawn_span, camera, (*plain.pen(frame.scene), 0.9), 1.5)]
    if steering is None:
        return lines
    for name, radius in steering.radii.items():
        lines += sphere(here, radius, camera, name)
    # A neighbour that several rules go by takes the colour of the choosiest, which is drawn last.
    farthest, everyone = 0.0, list(frame.species.values())
    for name, ids in sorted(steering.neighbors.items(), key=lambda each: -len(each[1])):
        offsets = joined(everyone, "positions")[np.isin(joined(everyone, "ids"), ids[:MOST_LINES])] - here
        offsets = frame.world.box.minimum_image(offsets.T).T
        farthest = max(farthest, np.linalg.norm(offsets, axis=1).max(initial=0))
        lines.append(segments(here, here + offsets, color_of(name, min(max(8 / max(len(ids), 1), 0.15), 0.7)), 1.2))
    if steering.neighbors and found.species.perception.blind_angle:
        reach = max(farthest, span, *steering.radii.values())
        lines += _blind_cone(here, heading, reach, np.radians(found.species.perception.blind_angle / 2))
    return lines


def _blind_cone(apex: Point, heading: Point, reach: float, half_angle: float) -> list[Lines]:
    first, second = reach * np.sin(half_angle) * np.linalg.svd(heading[None])[2][1:]
    rim = circle(apex - reach * np.cos(half_angle) * heading, first, second, BLIND_COLOR, 1.6)
    return [rim, segments(apex, rim[::4, :3], BLIND_COLOR, 1)]
