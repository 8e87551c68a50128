"""A bird's shape at one moment, for export. `shaders/bird_pose.glsl` does the same, and a test holds them equal."""

from typing import NamedTuple

import numpy as np

from flock3d.geometry.mesh import SITTING_PITCH, Mesh
from flock3d.geometry.vectors import Rows, Scalars, smoothstep

SHOULDER = 0.04 + 0.025j  # out from the spine, and up
ARM = 0.17
BODY = 0.06  # to each side of the spine, of a model that flaps by bending


class Pose(NamedTuple):
    """Each runs from 0 to 1."""

    phase: float
    effort: float
    flare: float
    fold: float


def posed(mesh: Mesh, pose: Pose) -> tuple[Rows, Rows]:
    """The positions and normals, in level flight. Turns in a plane are products of complex numbers."""
    if not mesh.is_rigged:
        fold = smoothstep(0, 1, np.array(pose.fold))
        positions, normals = _bent(mesh, pose) if mesh.rig.any() else (mesh.positions, mesh.normals)
        return positions + fold * (mesh.sitting_positions - positions), normals + fold * (mesh.normals - normals)
    is_wing, sits_early = mesh.rig.T[:, :, None] > 0.5
    flapped = _flapped(mesh, 2 * np.pi * pose.phase, smoothstep(0.2, 0.8, np.array(pose.effort)))
    fold, results = smoothstep(0, 1, np.array(pose.fold)), []
    for spread, beating, sitting in zip(
        (mesh.positions, mesh.normals), flapped, (mesh.sitting_positions, mesh.sitting_normals), strict=True
    ):
        x, y, z = np.where(is_wing, beating, spread).T
        reared = (y + 1j * z) * np.exp(-1j * SITTING_PITCH * pose.flare)
        flying = np.where(sits_early, spread, np.column_stack([x, reared.real, reared.imag]))
        results.append(flying + (sitting - flying) * np.where(sits_early, pose.flare, fold))
    return results[0], results[1]


def _bent(mesh: Mesh, pose: Pose) -> tuple[Rows, Rows]:
    x, y, z = mesh.positions.T
    side, out = np.where(x < 0, -1, 1), (np.abs(x) - BODY).clip(0)
    stroke = smoothstep(0.2, 0.8, np.array(pose.effort))
    turn = np.exp(0.65j * stroke * np.sin(2 * np.pi * pose.phase - 2 * out) * smoothstep(0, 0.2, out))
    move, normal = out * (turn - 1), (mesh.normals[:, 0] + 1j * mesh.normals[:, 1]) * turn**side
    positions = np.column_stack([x + side * move.real, y + move.imag, z])
    return positions, np.column_stack([normal.real, normal.imag, mesh.normals[:, 2]])


def _flapped(mesh: Mesh, beat: float, stroke: Scalars) -> tuple[Rows, Rows]:
    x, y, z = mesh.positions.T
    side, point = np.where(x < 0, -1, 1), np.abs(x) + 1j * y - SHOULDER
    hand, rising, from_wrist = (
        smoothstep(ARM - 0.04, ARM + 0.08, point.real),
        stroke * max(np.cos(beat), 0),
        point - ARM,
    )
    arm_angle = (0.14 + 0.06 * stroke + 0.72 * stroke * np.sin(beat)) * smoothstep(-0.02, 0.03, point.real)
    hand_angle = hand * (-0.16 + 0.5 * stroke * np.sin(beat - 1.3))
    z = z - hand * from_wrist.real * (0.45 * rising + 0.18 * (1 - stroke))
    from_wrist = from_wrist - 0.25 * hand * rising * from_wrist.real
    point = (ARM + from_wrist * np.exp(1j * hand_angle)) * np.exp(1j * arm_angle) + SHOULDER
    normal = (mesh.normals[:, 0] + 1j * mesh.normals[:, 1]) * np.exp(1j * side * (arm_angle + hand_angle))
    return np.column_stack([side * point.real, point.imag, z]), np.column_stack(
        [normal.real, normal.imag, mesh.normals[:, 2]]
    )
