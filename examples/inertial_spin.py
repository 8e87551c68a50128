import numpy as np

import flock3d


@flock3d.integrator(state={"spin": (0, 0, 0)})
def inertial_spin(bird, force, inertia=1.0, friction=0.8, temperature=0.0):
    """A force changes the spin, and the spin turns the heading. The speed is constant."""
    noise = np.sqrt(2 * friction * temperature / bird.dt) * flock3d.vec(bird.normal(), bird.normal(), bird.normal())
    torque = np.cross(bird.heading, force + bird.in_plane(noise))
    spin = bird.spin + (torque - friction * bird.spin / inertia) * bird.dt
    bird.set(spin=spin)
    heading = bird.heading + np.cross(spin, bird.heading) / inertia * bird.dt
    return bird.limits.cruise_speed * heading / np.linalg.norm(heading)


@flock3d.behavior
def imitation(bird, coupling=5.0, nearest: int = 6):
    """The sum of the nearest birds' headings."""
    near = bird.neighbors(nearest=nearest)
    return coupling * near.sum(near.heading)
