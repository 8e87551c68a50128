"""The turns of a hunt: picking a bird, striking, and recovering. A struck bird is counted, and flies on."""

import numpy as np

from flock3d.geometry.vectors import HORIZONTAL, TINY, Vectors, dot, length
from flock3d.sim.behaviors.falcon import WAITS_ABOVE
from flock3d.sim.flyers import NONE, Phase
from flock3d.sim.run_state import RunState

LASTS = {Phase.CLIMBING: 9.0, Phase.STOOPING: 5.0, Phase.RECOVERING: 2.5}  # s, at most
SHORTEST_CLIMB = 2.0  # s
SHORTEST_CHASE = 1.0  # s; starting in the midst of a flock is no strike
STRIKE_REACH = 0.5  # of the two wingspans together, so that the wings touch
PICKS_AMONG = 0.3  # the nearest share of the flock


def advance_hunting(run: RunState) -> None:
    hunters, birds, scene = run.predators, run.birds, run.scene
    hunters.phase_times = hunters.phase_times + run.dt
    is_falcon = scene.predators.style == "falcon"
    for hunter in range(len(hunters) if len(birds) else 0):
        phase, elapsed, prey = Phase(hunters.phases[hunter]), hunters.phase_times[hunter], hunters.prey[hunter]
        offsets = run.world.box.shortest(birds.positions - hunters.positions[:, hunter, None])
        attacking = phase is Phase.STOOPING if is_falcon else phase is not Phase.RECOVERING and elapsed > SHORTEST_CHASE
        if attacking and _has_struck(run, hunter, offsets):
            run.strikes += 1
            _begin(run, hunter, Phase.RECOVERING)
        elif phase is Phase.RECOVERING and elapsed > LASTS[phase]:
            _begin(run, hunter, Phase.CLIMBING)
        elif phase is Phase.STOOPING:
            passed = prey == NONE or (elapsed > 1 and dot(offsets[:, prey], hunters.headings[:, hunter]) < 0)
            if passed or elapsed > LASTS[phase]:
                _begin(run, hunter, Phase.RECOVERING)
        elif (
            phase is Phase.CLIMBING and is_falcon and (elapsed > LASTS[phase] or _is_on_station(run, offsets, elapsed))
        ):
            nearer = np.flatnonzero(length(offsets) <= np.quantile(length(offsets), PICKS_AMONG))
            _begin(run, hunter, Phase.STOOPING, run.random.choice(nearer))


def _begin(run: RunState, hunter: int, phase: Phase, prey: int = NONE) -> None:
    run.predators.phases[hunter], run.predators.phase_times[hunter], run.predators.prey[hunter] = phase, 0, prey


def _is_on_station(run: RunState, offsets: Vectors, elapsed: float) -> bool:
    to_flock, height = offsets.mean(axis=1, keepdims=True), WAITS_ABOVE * run.scene.predators.max_speed
    return bool(
        elapsed > SHORTEST_CLIMB and -to_flock[1, 0] > 0.75 * height and length(to_flock * HORIZONTAL)[0] < height
    )


def _has_struck(run: RunState, hunter: int, offsets: Vectors) -> bool:
    """At any moment of the step just taken, so that a long step cannot jump over a strike."""
    flock, predators = run.scene.flock, run.scene.predators
    reach = STRIKE_REACH * (flock.model.size + predators.model.size)
    near = np.flatnonzero(dot(offsets, offsets) < (reach + (flock.max_speed + predators.max_speed) * run.dt) ** 2)
    offsets, drift = offsets[:, near], run.birds.velocities[:, near] - run.predators.velocities[:, hunter, None]
    ago = (dot(offsets, drift) / (dot(drift, drift) + TINY)).clip(0, run.dt)
    return bool((length(offsets - ago * drift) < reach).any())
