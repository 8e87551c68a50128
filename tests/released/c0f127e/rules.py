import numpy as np

import flock3d


@flock3d.behavior(state={"alarm": 0.0, "drift": (0.0, 0.0, 0.0)})
def dive(bird, strength: float = 5.0, radius: float = 3.0):
    """Dive when a neighbour does."""
    near = bird.neighbors(radius=radius)
    bird.set(alarm=np.maximum(0.99 * bird.alarm, 0.9 * near.max(near.alarm)), drift=0.5 * (bird.drift + bird.heading))
    return strength * bird.alarm * flock3d.vec(0, -1, 0)
