import numpy as np

import flock3d


@flock3d.behavior
def cucker_smale(bird, coupling=1.0, beta=0.3):
    """Match every other bird's velocity, less so with distance."""
    near = bird.neighbors(radius=np.inf)
    weight = (1 + near.distance**2) ** -beta
    return coupling / bird.kin_of().count * near.sum(weight * (near.velocity - bird.velocity))
