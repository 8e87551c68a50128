import numpy as np

import flock3d


@flock3d.behavior(replaces=("wander", "cruise"), priority=75)
def remote(bird, push=(0.0, 0.0, 0.0)):
    """Accelerate as the program says."""
    return push


def steer(frame):
    """Any controller would do here, such as a joystick or a trained policy. This one flies at the nearest bird."""
    offsets = frame.birds.positions - frame.predators.positions[0]
    nearest = offsets[np.linalg.norm(offsets, axis=1).argmin()]
    return 40 * nearest / np.linalg.norm(nearest)


if __name__ == "__main__":
    sim = flock3d.Simulation(flock3d.load_scene("remote_predator.toml"))
    for _ in range(600):
        sim.set("predators.behaviors.remote.push", steer(sim.frame))
        sim.step()
    sim.save("steered.toml")  # a take, which replays without the controller
