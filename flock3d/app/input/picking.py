"""Hit tests: what is under the pointer."""

import numpy as np
from imgui_bundle import imgui

from flock3d.app.input.gizmos import Gizmo, Handle
from flock3d.app.input.viewport import Viewport
from flock3d.graphics.appearance import magnification
from flock3d.sim.frame import Frame, Individual, concatenate_birds

# How near the pointer must be, in ems.
WIDE_TOLERANCE = 1.1  # for birds and handles
NARROW_TOLERANCE = 0.5  # for gizmos, and for a bird in front of one


def pick_gizmo(gizmos: list[Gizmo], viewport: Viewport, preferred_key: str | None) -> Gizmo | None:
    """Of the gizmos under the pointer: the preferred one, or else a bare point, or else the nearest."""
    if not gizmos:
        return None
    owners = np.repeat(np.arange(len(gizmos)), [len(gizmo.radii) for gizmo in gizmos])
    centers = np.concatenate([gizmo.centers for gizmo in gizmos])
    radii = np.concatenate([gizmo.radii for gizmo in gizmos])
    depths = np.linalg.norm(centers - viewport.camera.eye, axis=1) - radii
    is_hit = (viewport.distances_to_pointer(centers, radii) < _pixels(NARROW_TOLERANCE)) & (depths > 0)
    order = np.argsort(np.where(radii > 0, depths, 0)[is_hit])
    hits = [gizmos[owner] for owner in owners[is_hit][order]]
    preferred = [gizmo for gizmo in hits if gizmo.key == preferred_key]
    return next(iter(preferred + hits), None)


def pick_handle(gizmo: Gizmo | None, viewport: Viewport) -> Handle | None:
    if gizmo and gizmo.handles:
        for handle in gizmo.handles:
            if viewport.distances_to_pointer([handle.position])[0] < _pixels(WIDE_TOLERANCE):
                return handle
    return None


def pick_bird(frame: Frame, viewport: Viewport, tolerance: float) -> int | None:
    """The id of the bird nearest to the pointer, if it is within `tolerance` ems."""
    groups = list(frame.species.values())
    drawn_wingspans = [
        birds.wingspans(species) * magnification(frame, species, viewport.camera) for birds, species in frame.groups
    ]
    positions = concatenate_birds(groups, "positions")
    distances = viewport.distances_to_pointer(positions, 0.3 * np.concatenate(drawn_wingspans))
    ids = concatenate_birds(groups, "ids")
    distances[~frame.shows(ids)] = np.inf
    if distances.min(initial=np.inf) < _pixels(tolerance):
        return int(ids[distances.argmin()])
    return None


def is_under_pointer(bird: Individual, frame: Frame, viewport: Viewport) -> bool:
    drawn_wingspan = bird.wingspan * magnification(frame, bird.species, viewport.camera)
    (distance,) = viewport.distances_to_pointer([bird.position], 0.5 * drawn_wingspan)
    return bool(distance < _pixels(WIDE_TOLERANCE))


def _pixels(ems: float) -> float:
    return ems * imgui.get_font_size()
