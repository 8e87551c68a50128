"""Lines that show what is not a thing: the box, what directs the flock, and the tracks' route."""

from typing import NamedTuple

import numpy as np

from flock3d.graphics import plain
from flock3d.graphics.lines import Lines, ring, segments
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame, Individual


class Pens(NamedTuple):
    """Display RGBA."""

    box: tuple[float, ...]
    route: tuple[float, ...]
    goal: tuple[float, ...]


LIGHT = Pens(box=(1, 1, 1, 0.26), route=(1, 1, 1, 0.5), goal=(1, 0.86, 0.45, 0.8))
DARK = Pens(box=(*plain.INK, 0.6), route=(*plain.INK, 0.5), goal=(0, 0.5, 0.36, 1))
# Each edge of a box joins two corners whose numbers differ in one bit.
EDGES = np.array([(corner, corner | bit) for corner in range(8) for bit in (1, 2, 4) if not corner & bit])


def guides(frame: Frame, camera: Camera) -> list[Lines]:
    if not frame.scene.look.guides:
        return []
    corners = np.where(np.arange(8)[:, None] & [1, 2, 4], frame.world.box.high.T, frame.world.box.low.T)
    lines, pens = [], DARK if plain.is_shown(frame.scene) else LIGHT
    if frame.world.box.boundary != "open":
        lines.append(segments(corners[EDGES[:, 0]], corners[EDGES[:, 1]], pens.box, 1.2))
    if frame.route is not None and len(frame.route):
        lines.append(segments(frame.route[:-1], frame.route[1:], pens.route, 1.2))
    for birds, species in frame.groups:
        lines += _leader(birds, species, camera, pens)
    goals = {
        species.goal.position for _, species in frame.groups if species.goal.weight and not any(species.goal.direction)
    }
    goals |= {species.formation.center for _, species in frame.groups if species.formation.figure}
    for curve, line in {species.curve: frame.world.curve_of(species) for _, species in frame.groups}.items():
        goals |= {curve.center} if curve.file.lower().endswith(".svg") else set() if curve.file else set(curve.points)
        if line:
            points = np.vstack([line.points[::8], line.points[-1:]])
            lines.append(segments(points[:-1], points[1:], pens.goal, 1.2))
    for goal in map(np.array, sorted(goals)):
        radius = 0.016 * camera.spread * float(np.linalg.norm(goal - camera.eye))
        lines += [ring(goal, radius, camera, pens.goal, 1.5), ring(goal, radius / 8, camera, pens.goal, 2)]
    return lines


def _leader(birds: Birds, species: Species, camera: Camera, pens: Pens) -> list[Lines]:
    lines = []
    if species.leader.mode == "path" and species.leader.waypoints:
        waypoints = np.array(species.leader.waypoints)
        dashes = np.linspace(waypoints, np.roll(waypoints, -1, axis=0), 40)
        lines.append(segments(dashes[::2], dashes[1::2], pens.goal, 1.2))
    if species.leader.mode != "off" and len(birds):
        lines.append(ring(Individual(birds, 0, species).position, 1.3 * species.model.size, camera, pens.goal, 1.5))
    return lines
