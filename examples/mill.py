import numpy as np

import flock3d


@flock3d.behavior
def mill(bird, alpha=1.6, beta=0.5, c_a=0.5, l_a=4.0, c_r=2.0, l_r=0.5):
    """Self-propulsion, friction, and the Morse potential c_r exp(-r / l_r) - c_a exp(-r / l_a)."""
    near = bird.neighbors(radius=np.inf)
    slope = c_a / l_a * np.exp(-near.distance / l_a) - c_r / l_r * np.exp(-near.distance / l_r)
    attraction = near.sum(slope * near.offset / max(near.distance, 1e-6))
    return (alpha - beta * bird.speed**2) * bird.velocity + attraction
