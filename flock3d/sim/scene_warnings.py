"""Settings that are allowed, but will not do what they seem to. Each check gives a warning's text, or none."""

from flock3d.behaviors.integrators.aerodynamic import stall_speed
from flock3d.geometry.vectors import column, columns
from flock3d.scene.settings.species import species_of
from flock3d.sim.state import RunState

SOME_SPOTS = 500
TOLERATED = 0.02  # of a figure, outside the walls


def misplaced_start(run: RunState) -> str:
    start, world = run.scene.start, run.world
    if world.page:
        return ""
    given = columns(start.positions[: run.scene.flock.count])
    if strays := (~world.holds(given)).sum():
        return (
            f"{strays:,} of the {given.shape[1]:,} starting positions are outside the box or inside a solid, so those "
            "birds start at the nearest free point. The box spans ±X/2, 0 to Y and ±Z/2 of world.size."
        )
    if start.center and world.box.past_walls(column(start.center)).any():
        return "start.center is outside the box, so birds start against its wall. See world.size."
    return ""


def unreachable_perches(run: RunState) -> str:
    if run.scene.perching.stop_mode and run.world.unreachable_perches:
        count = run.world.unreachable_perches
        return f"{count:,} of the perches cannot be reached: they are inside an obstacle or a mesh, or outside the box."
    return ""


def overloaded_wings(run: RunState) -> str:
    for name, species in species_of(run.scene).items():
        if species.flight == "aerodynamic" and stall_speed(species.aerodynamics) > species.max_speed:
            return (
                f"The birds of '{name}' will sink: even at max_speed their wings cannot carry them. Raise max_speed "
                "or aerodynamics.wing_area, or lower aerodynamics.mass."
            )
    return ""


def figure_past_the_walls(run: RunState) -> str:
    world = run.world
    for species in species_of(run.scene).values():
        formation, spots, line = species.formation, world.spots_of(species), world.curve_of(species)
        if formation.weight and spots and not world.box.flat:
            points = formation.size * spots["position"][:, :SOME_SPOTS]
            if world.box.past_walls(points + column(formation.center)).mean() > TOLERATED:
                return "The formation does not fit in the box. Lower formation.size, its width, or grow world.size."
        if species.curve.weight and line and world.box.past_walls(line.points.T).mean() > TOLERATED:
            return "The curve leaves the box, where birds cannot follow it. Move it, or grow world.size."
    return ""


def advice_on(run: RunState) -> list[str]:
    """What holds of a run at any moment."""
    return [
        advice for check in (unreachable_perches, overloaded_wings, figure_past_the_walls) if (advice := check(run))
    ]
