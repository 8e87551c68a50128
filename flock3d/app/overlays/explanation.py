"""Why a bird turns, in one sentence."""

import numpy as np

from flock3d.behaviors.columns import State
from flock3d.engine.vectors import left_of
from flock3d.sim.frame import Individual
from flock3d.sim.steering_report import SteeringReport

MIN_SHARE = 0.01  # of the steering budget; a bird that uses less goes straight on
MOSTLY = 0.5  # of all that pushes that way
AT_A_PERCH = {State.LANDING: "Coming in to land on its perch.", State.PERCHED: "Sitting on its perch."}
# Along the bird's left, its back and its heading, and then against each.
MANOEUVRES = ("Turning left", "Steering up", "Speeding up", "Turning right", "Steering down", "Slowing down")


def explain(bird: Individual, steering: SteeringReport) -> str:
    """It names the largest component of the acceleration, and the behaviour that gives most of that."""
    state = State(bird.alone.states[0])
    if state in AT_A_PERCH:
        return AT_A_PERCH[state]
    if bird.species.rules == "vicsek":
        return "Going the way that its neighbours go on average, give or take some noise."
    heading = bird.alone.headings[0].astype(float)
    left = left_of(heading[:, None])[:, 0]
    axes = np.array([left, np.cross(heading, left), heading])
    directions = np.vstack([axes, -axes])
    components = directions @ steering.total
    largest = int(components.argmax())
    if components[largest] < MIN_SHARE * steering.reference:
        return "Flying straight on."
    pushes = np.array([max(each.granted @ directions[largest], 0) for each in steering.contributions])
    cause = steering.contributions[int(pushes.argmax())]
    extent = "mostly" if pushes.max() >= MOSTLY * pushes.sum() else "partly"
    return f"{MANOEUVRES[largest]}, {extent} {cause.purpose}."
