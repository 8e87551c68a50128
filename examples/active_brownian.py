import numpy as np

import flock3d


@flock3d.integrator
def active_brownian(bird, force, speed=1.0, diffusion=0.003, rotational_diffusion=0.01):
    """Swim along a heading that diffuses, in a flat world."""
    angle = np.sqrt(2 * rotational_diffusion * bird.dt) * bird.normal()
    heading = np.cos(angle) * bird.heading + np.sin(angle) * np.cross(flock3d.vec(0, 1, 0), bird.heading)
    noise = np.sqrt(2 * diffusion / bird.dt) * flock3d.vec(bird.normal(), 0, bird.normal())
    return flock3d.Motion(speed * bird.heading + force + noise, heading)


@flock3d.behavior
def soft_disks(bird, stiffness=60.0, diameter=1.0):
    """Repel in proportion to the overlap."""
    near = bird.neighbors(radius=diameter)
    return stiffness * near.sum((near.distance - diameter) * near.offset / max(near.distance, 1e-6))
