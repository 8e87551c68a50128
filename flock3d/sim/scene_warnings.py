"""Warnings about settings that are allowed, but will not do what they seem to. Each check returns a text, or ""."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from flock3d.behaviors.integrators.aerodynamic import stall_speed
from flock3d.geometry.vectors import column, columns
from flock3d.scene.crowding import crowding_warning
from flock3d.sim.state import RunState

log = logging.getLogger(__name__)
_is_crowding_known = ContextVar("is_crowding_known", default=False)

SAMPLED_SLOTS = 500  # of a formation
MAX_SHARE_OUTSIDE = 0.02  # of a formation or a curve, beyond the walls


def misplaced_start(run: RunState) -> str:
    start = run.scene.start
    world = run.world
    if world.page:
        return ""
    given = columns(start.positions[: run.scene.flock.count])
    misplaced = (~run.frozen_world.is_free(given)).sum()
    if misplaced:
        return (
            f"{misplaced:,} of the {given.shape[1]:,} starting positions are outside the box or inside a solid, so "
            "those birds start at the nearest free point. The box spans ±X/2, 0 to Y and ±Z/2 of world.size."
        )
    if start.center and world.box.outside_walls(column(start.center)).any():
        return "start.center is outside the box, so birds start against its wall. See world.size."
    return ""


def unreachable_perches(run: RunState) -> str:
    if run.scene.perching.stop_mode and run.world.unreachable_perches:
        count = run.world.unreachable_perches
        return f"{count:,} of the perches cannot be reached: they are inside an obstacle or a mesh, or outside the box."
    return ""


def overloaded_wings(run: RunState) -> str:
    for name, species in run.scene.all_species.items():
        if species.flight == "aerodynamic" and stall_speed(species.aerodynamics) > species.max_speed:
            return (
                f"The birds of '{name}' will sink: even at max_speed their wings cannot carry them. Raise max_speed "
                "or aerodynamics.wing_area, or lower aerodynamics.mass."
            )
    return ""


def figure_outside_box(run: RunState) -> str:
    world = run.world
    for species in run.scene.all_species.values():
        formation = species.formation
        slots = world.formation_slots(species)
        curve = world.curve_of(species)
        if formation.weight and slots and not world.box.flat:
            points = formation.size * slots["position"][:, :SAMPLED_SLOTS]
            if world.box.outside_walls(points + column(formation.center)).mean() > MAX_SHARE_OUTSIDE:
                return "The formation does not fit in the box. Lower formation.size, its width, or grow world.size."
        if species.curve.weight and curve and world.box.outside_walls(curve.points.T).mean() > MAX_SHARE_OUTSIDE:
            return "The curve leaves the box, where birds cannot follow it. Move it, or grow world.size."
    return ""


def crowded_box(run: RunState) -> str:
    return "" if _is_crowding_known.get() else crowding_warning(run.scene)


@contextmanager
def crowding_known() -> Iterator[None]:
    """For a sweep, which says so once for all its runs."""
    token = _is_crowding_known.set(True)
    try:
        yield
    finally:
        _is_crowding_known.reset(token)


# Those that can apply at any time, and not only at the start.
CHECKS = (unreachable_perches, overloaded_wings, figure_outside_box, crowded_box)


def log_warnings(run: RunState, before: RunState | None = None) -> None:
    """After a change, only those that it brought about, so that dragging a slider does not repeat one."""
    for check in CHECKS:
        warning = check(run)
        if warning and not (before and check(before)):
            # The window has its own message for a crowd, with buttons.
            log.warning(warning, extra={"terminal_only": check is crowded_box})
