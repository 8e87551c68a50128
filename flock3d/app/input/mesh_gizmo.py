"""A mesh's gizmo, with handles that lift, rotate and scale it."""

import numpy as np
from scipy.spatial.transform import Rotation

from flock3d.app.editing.new_items import MAX_MESH_SCALE, MIN_MESH_SCALE
from flock3d.app.input.gizmos import Gizmo, Handle, MeshHandles
from flock3d.scene.camera.orbit import Point
from flock3d.scene.keys import Changes
from flock3d.scene.world.props import Prop

LIFT_COLOR = (0.45, 0.85, 0.35)
ROTATE_COLOR = (0.3, 0.6, 1.0)
SCALE_COLOR = (1.0, 0.35, 0.3)
PICK_RADIUS = 0.045  # of the mesh's diagonal, round each sample of its surface


def mesh_gizmo(key: str, prop: Prop) -> Gizmo:
    local_low, local_high = prop.asset.bounds
    centers = prop.to_world(prop.asset.samples).T
    radii = np.full(len(centers), PICK_RADIUS * prop.settings.scale * np.linalg.norm(local_high - local_low))
    points = {f"{key}.position": np.array(prop.settings.position)}
    return Gizmo(key, points, centers, radii, is_grounded=True, must_select_first=True, handles=_handles(key, prop))


def _handles(key: str, prop: Prop) -> MeshHandles:
    """Rotation and scaling are about the centre of the mesh's base, wherever its origin is."""
    settings = prop.settings
    origin = np.array(settings.position)
    low, high = prop.bounds.T
    pivot = prop.to_world(prop.asset.center)[:, 0] * (1, 0, 1) + (0, max(low[1], 0), 0)

    local_low, local_high = prop.asset.bounds
    shorter_sides = np.sort(local_high - local_low)[:2]
    arm = min(0.5 * settings.scale * float(np.linalg.norm(shorter_sides)), 0.4 * prop.box.size[0, 0])
    yaw = np.radians(settings.rotation[1])
    top = np.array([pivot[0], high[1] + 0.15 * arm, pivot[2]])
    forward = arm * np.array([np.sin(yaw), 0, np.cos(yaw)])
    sideways = arm * np.array([np.cos(yaw), 0, -np.sin(yaw)])

    def lift(point: Point) -> Changes:
        return {f"{key}.position": (origin + point - top).round(3)}

    def rotate(point: Point) -> Changes:
        dx, _, dz = point - pivot
        turn = Rotation.from_euler("y", round(np.degrees(np.arctan2(dx, dz) - yaw)), degrees=True)
        position = pivot + turn.apply(origin - pivot)
        return {f"{key}.rotation": _turned(settings.rotation, turn), f"{key}.position": position.round(3)}

    def rescale(point: Point) -> Changes:
        factor = max(np.linalg.norm(point - pivot) / arm, 0.05)
        scale = float(f"{np.clip(settings.scale * factor, MIN_MESH_SCALE, MAX_MESH_SCALE):.3g}")
        position = pivot + (origin - pivot) * scale / settings.scale
        return {f"{key}.scale": scale, f"{key}.position": position.round(3)}

    return MeshHandles(
        Handle(top, LIFT_COLOR, is_horizontal=False, changes_to_move=lift),
        Handle(pivot + forward, ROTATE_COLOR, is_horizontal=True, changes_to_move=rotate),
        Handle(pivot + sideways, SCALE_COLOR, is_horizontal=True, changes_to_move=rescale),
    )


def _turned(angles: tuple[float, float, float], turn: Rotation) -> list[float]:
    """Euler angles in degrees, after a further turn about the vertical."""
    x, y, z = angles
    if not z:  # the rotation about y is then the last, so the turn simply adds to it
        return [x, round((y + turn.as_rotvec(degrees=True)[1]) % 360, 3), z]
    combined = turn * Rotation.from_euler("xyz", angles, degrees=True)
    return list(combined.as_euler("xyz", degrees=True).round(3))
