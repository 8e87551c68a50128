"""Timing a change at every step, as when a slider or a solid is dragged, beside steps without one."""

from collections.abc import Callable, Iterator
from typing import Any

from benchmarks.markdown import table_header, table_row
from benchmarks.timing import Contender, time_interleaved
from flock3d import Simulation, load_scene

STEPS = 15  # in a round. No round repeats an earlier one's changes, which would find them cached.
SPEED = 2.0  # m/s
SECONDS = 12.0  # longer than all the rounds
SCENE = {
    "flock.count": 1000,
    "meshes.0.perches": 150,
    "obstacles": [{"center": [14, 12, -12], "radius": 3}],
}


def moving_solids() -> Iterator[str]:
    """In the scene `tower`, with an obstacle beside the mesh."""
    distance = SPEED * SECONDS
    contenders = {
        "plain": _stepping(),
        "`sim.set` of a weight": _stepping(change_at=lambda time: {"cohesion.weight": 1 + time / 100}),
        "easing the obstacle": _stepping(eased={"obstacles.0.center": [14, 12, distance - 12]}),
        "dragging the obstacle": _stepping(change_at=lambda time: {"obstacles.0.center": [14, 12, SPEED * time - 12]}),
        "easing the mesh, with its perches": _stepping(eased={"meshes.0.position": [0, 0, -distance]}),
    }
    times = time_interleaved(contenders)
    yield table_header("among 1,000 birds, at every step", "the change and the step", "the change, in plain steps")
    for case, time in times.items():
        yield table_row(case, time, "" if case == "plain" else time / times["plain"] - 1)


def _stepping(
    eased: dict[str, Any] | None = None, change_at: Callable[[float], dict[str, Any]] | None = None
) -> Contender:
    """It begins once the birds have flown for five seconds."""
    events = [{"time": 5, "over": SECONDS, "set": eased}] if eased else []
    sim = Simulation(load_scene("tower", SCENE | {"events": events}))
    dt = sim.scene.dt
    sim.step(round(5 / dt))
    times = (step * dt for step in range(1, round(SECONDS / dt)))

    def take_steps() -> int:
        for _ in range(STEPS):
            if change_at:
                sim.set(change_at(next(times)))
            sim.step()
        return STEPS

    return take_steps
