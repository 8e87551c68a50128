import numpy as np

import flock3d


@flock3d.behavior
def voronoi_vicsek(bird, noise=1.0):
    """Take the mean heading of the birds whose cells touch, plus an angle within half the noise either way."""
    near = bird.neighbors(voronoi=True)
    total = bird.heading + near.sum(near.heading)
    angle = np.arctan2(total.z, total.x) + noise * (bird.random() - 0.5)
    return bird.limits.cruise_speed * flock3d.vec(np.cos(angle), 0, np.sin(angle))
