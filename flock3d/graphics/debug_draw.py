"""What the selected bird perceives: each rule's radius, the neighbours that it used, and the blind angle."""

import numpy as np

from flock3d.geometry.vectors import Rows
from flock3d.graphics import plain
from flock3d.graphics.appearance import magnification
from flock3d.graphics.lines import Lines, circle, ring, segments
from flock3d.graphics.overlays.behavior_colors import color_of
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.sim.frame import Frame, concatenate_birds

MAX_NEIGHBOR_LINES = 400  # for each rule
BLIND_CONE_COLOR = (0.08, 0.08, 0.12, 0.6)


def perception_lines(frame: Frame, camera: Camera) -> list[Lines]:
    if frame.scene.camera.mode == "eyes":
        return []
    bird = frame.find(frame.scene.look.selected)
    if bird is None:
        return []
    position = bird.position
    drawn_span = bird.wingspan * magnification(frame, bird.species, camera)
    lines = [ring(position, 0.8 * drawn_span, camera, (*plain.contrast_color(frame.scene), 0.9), 1.5)]
    steering = frame.steering
    if steering is None:
        return lines

    for name, radius in steering.radii.items():
        lines += sphere(position, radius, camera, name)
    all_birds = list(frame.species.values())
    farthest = 0.0
    # The rule with the fewest neighbours is drawn last, so a neighbour that several rules share has its colour.
    for name, ids in sorted(steering.neighbors.items(), key=lambda item: -len(item[1])):
        is_neighbor = np.isin(concatenate_birds(all_birds, "ids"), ids[:MAX_NEIGHBOR_LINES])
        offsets = frame.world.box.minimum_image((concatenate_birds(all_birds, "positions")[is_neighbor] - position).T).T
        farthest = max(farthest, np.linalg.norm(offsets, axis=1).max(initial=0))
        opacity = min(max(8 / max(len(ids), 1), 0.15), 0.7)
        lines.append(segments(position, position + offsets, color_of(name, opacity), 1.2))

    blind_angle = bird.species.perception.blind_angle
    if steering.neighbors and blind_angle:
        heading = bird.alone.headings[0].astype(float)
        length = max(farthest, bird.wingspan, *steering.radii.values())
        lines += _blind_cone(position, heading, length, np.radians(blind_angle / 2))
    return lines


def sphere(center: Point, radius: float, camera: Camera, behavior: str) -> list[Lines]:
    """A sphere's equator and, seen from outside, its silhouette, in a behaviour's colour."""
    x, _, z = radius * np.eye(3)
    lines = [circle(center, x, z, color_of(behavior, 0.45), 1.2)]
    offset = center - camera.eye
    distance = float(np.linalg.norm(offset))
    if distance > radius:
        # In perspective the silhouette is a smaller circle, and nearer to the eye.
        scale = np.sqrt(1 - (radius / distance) ** 2)
        first, second = radius * scale * _perpendiculars(offset)
        lines.append(circle(camera.eye + offset * scale**2, first, second, color_of(behavior, 0.9), 1.8))
    return lines


def _blind_cone(apex: Point, heading: Point, length: float, half_angle: float) -> list[Lines]:
    first, second = length * np.sin(half_angle) * _perpendiculars(heading)
    rim = circle(apex - length * np.cos(half_angle) * heading, first, second, BLIND_CONE_COLOR, 1.6)
    spoke_ends = rim[::4, :3]
    return [rim, segments(apex, spoke_ends, BLIND_CONE_COLOR, 1)]


def _perpendiculars(vector: Point) -> Rows:
    """Two unit vectors, (2, 3), at right angles to this one and to each other."""
    _, _, basis = np.linalg.svd(vector[None])
    return basis[1:]
