import numpy as np

import flock3d


@flock3d.behavior(state={"fitness": 0.0})
def selection(bird, birth_rate=1.0, capacity=500.0, mutation=0.02):
    """Breed at a rate that rises with an inherited trait, and die at one that rises with the crowd."""
    if bird.random() < birth_rate * (1 + bird.fitness) * bird.dt:
        bird.spawn(fitness=min(max(bird.fitness + mutation * bird.normal(), -1), 1))
    if bird.random() < birth_rate * bird.kin_of().count / capacity * bird.dt:
        bird.remove()


@flock3d.observable
def mean_fitness(frame):
    return np.mean(frame.birds.channels["fitness"])
