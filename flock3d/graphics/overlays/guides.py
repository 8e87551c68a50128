"""Lines for what is otherwise invisible: the box, goals, marks, curves, the leader's path, and the route of tracks."""

from typing import NamedTuple

import numpy as np

from flock3d.graphics import plain
from flock3d.graphics.framing import flock_sample
from flock3d.graphics.lines import Color, Lines, circle, ring, segments
from flock3d.graphics.overlays.box import box_edges, wall_patches
from flock3d.scene.camera.orbit import Camera
from flock3d.sim.frame import Frame, Individual


class GuideColors(NamedTuple):
    box: Color
    wall: Color
    route: Color
    goal: Color


LIGHT_COLORS = GuideColors(box=(1, 1, 1, 0.1), wall=(1, 1, 1, 0.42), route=(1, 1, 1, 0.5), goal=(1, 0.9, 0.6, 0.55))
DARK_COLORS = GuideColors(
    box=(*plain.INK, 0.6), wall=(*plain.INK, 0.3), route=(*plain.INK, 0.5), goal=(0, 0.5, 0.36, 1)
)


def guide_colors(frame: Frame) -> GuideColors:
    return DARK_COLORS if plain.is_shown(frame.scene) else LIGHT_COLORS


def guide_lines(frame: Frame, camera: Camera) -> list[Lines]:
    colors = guide_colors(frame)
    lines = fixed_guide_lines(frame)
    if frame.world.box.boundary == "walls":
        lines += wall_patches(frame.world.box, flock_sample(frame).positions, colors.wall)
    for birds, species in frame.groups:
        if species.leader.mode != "off" and len(birds):
            leader = Individual(birds, 0, species)
            lines.append(ring(leader.position, 1.3 * species.model.size, camera, colors.goal, 1.5))
    for goal in map(np.array, sorted(goal_points(frame))):
        radius = 0.016 * camera.tan_half_fov * float(np.linalg.norm(goal - camera.eye))  # constant on screen
        lines.append(ring(goal, radius, camera, colors.goal, 1.5))
        lines.append(ring(goal, radius / 8, camera, colors.goal, 2))
    return lines


def fixed_guide_lines(frame: Frame) -> list[Lines]:
    """Those that depend on neither the birds nor the camera."""
    colors = guide_colors(frame)
    lines = []
    if frame.world.box.boundary != "open":
        lines.append(box_edges(frame.world.box, colors.box))
    if frame.route is not None and len(frame.route):
        lines.append(segments(frame.route[:-1], frame.route[1:], colors.route, 1.2))
    for _, species in frame.groups:
        if species.leader.mode == "path" and species.leader.waypoints:
            waypoints = np.array(species.leader.waypoints)
            dashes = np.linspace(waypoints, np.roll(waypoints, -1, axis=0), 40)
            lines.append(segments(dashes[::2], dashes[1::2], colors.goal, 1.2))
    for mark in frame.scene.marks:
        x, y, z = mark.radius * np.eye(3)
        planes = [(x, z)] if frame.world.box.flat else [(x, z), (x, y), (y, z)]
        lines += [circle(frame.world.box.on_plane(mark.position), *plane, colors.goal, 1.2) for plane in planes]
    # Species that share a curve get one line.
    curves = {species.curve: frame.world.curve_of(species) for _, species in frame.groups}
    for curve in curves.values():
        if curve:
            points = np.vstack([curve.points[::8], curve.points[-1:]])
            lines.append(segments(points[:-1], points[1:], colors.goal, 1.2))
    return lines


def goal_positions(frame: Frame) -> set[tuple[float, ...]]:
    goals = [each.goal for _, each in frame.groups if each.goal.weight and not any(each.goal.direction)]
    now = np.array([frame.animation_time])
    return {
        tuple(frame.world.followed[goal.follow].positions(now)[0].tolist()) if goal.follow else goal.position
        for goal in goals
    }


def goal_points(frame: Frame) -> set[tuple[float, ...]]:
    """The points that position a goal, a formation or a curve."""
    points = goal_positions(frame)
    for _, species in frame.groups:
        if species.formation.figure:
            points.add(species.formation.center)
        if species.curve.file.lower().endswith(".svg"):
            points.add(species.curve.center)
        elif not species.curve.file:
            points.update(species.curve.points)
    return points
