import numpy as np

import flock3d

SUSCEPTIBLE, INFECTED, RECOVERED = 0, 1, 2


@flock3d.behavior(state={"health": SUSCEPTIBLE})
def contagion(bird, infection_rate=0.3, recovery_rate=0.15, radius=2.0, first_cases: int = 3):
    """Each infected bird within the radius infects at one rate, and recovers at another."""
    near = bird.neighbors(radius=radius, all_round=True)
    exposure = infection_rate * near.where(near.health == INFECTED).count
    if bird.health == SUSCEPTIBLE:
        if bird.id < first_cases or bird.random() < -np.expm1(-exposure * bird.dt):
            bird.set(health=INFECTED)
    elif bird.random() < -np.expm1(-recovery_rate * bird.dt):
        bird.set(health=RECOVERED)


@flock3d.observable
def infected(frame):
    return np.mean(frame.birds.channels["health"] == INFECTED)
