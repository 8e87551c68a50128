"""Lines that show what is not a thing: the box and the heading position."""

import numpy as np

from flock3d.geometry.camera import Camera
from flock3d.render.lines import Lines, circle, segments
from flock3d.sim.frame import Frame

BOX_COLOR = (1, 1, 1, 0.26)
GOAL_COLOR = (1, 0.86, 0.45, 0.8)
# Each edge of a box joins two corners whose numbers differ in one bit.
EDGES = np.array([(corner, corner | bit) for corner in range(8) for bit in (1, 2, 4) if not corner & bit])


def guides(frame: Frame, camera: Camera) -> list[Lines]:
    if not frame.scene.look.guides:
        return []
    corners = np.where(np.arange(8)[:, None] & [1, 2, 4], frame.world.high.T, frame.world.low.T)
    lines = [segments(corners[EDGES[:, 0]], corners[EDGES[:, 1]], BOX_COLOR, 1.2)]
    if frame.scene.goal.weight:
        goal = np.array(frame.scene.goal.position)
        right, up, _ = camera.axes * np.linalg.norm(goal - camera.eye) * camera.spread * 0.016
        lines += [circle(goal, right, up, GOAL_COLOR, 1.5), circle(goal, right / 8, up / 8, GOAL_COLOR, 2)]
    return lines
