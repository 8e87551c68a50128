"""The flocks that are timed."""

import importlib
import math
from pathlib import Path
from typing import Any

import numpy as np

from flock3d import Simulation, load_scene
from flock3d.app.doctor.gpu_trial import murmuration_of

RADIUS = 9.0  # m, of cohesion and alignment; separation has a third of it
NEIGHBORS = {"spread": 30, "clumped": 350, "flown": 30}  # within that radius, at the start
NEAREST = {"perception": {"neighbors": "nearest", "nearest": 7, "blind_angle": 90}}
RULES = {"cohesion.radius": RADIUS, "alignment.radius": RADIUS, "separation.radius": RADIUS / 3}


def side_for(count: int, neighbors: float) -> float:
    return RADIUS * math.cbrt(count * 4 / 3 * math.pi / neighbors)


def boids(count: int, arrangement: str = "spread", changes: dict[str, Any] | None = None) -> Simulation:
    """In a box that they fill from wall to wall when spread, and in the middle of the same box when clumped."""
    box = {
        "flock.count": count,
        "world.size": [side_for(count, 30)] * 3,
        "start.size": [side_for(count, NEIGHBORS[arrangement])] * 3,
    }
    settings = RULES | box | (changes or {})
    if arrangement != "flown":
        return Simulation(load_scene("boids", settings))
    # The minute is flown in long steps, to save time.
    flight = Simulation(load_scene("boids", settings | {"dt": 1 / 15}))
    flight.step(900)
    return Simulation(load_scene("boids", settings), flight.frame.birds.positions, flight.frame.birds.velocities)


def busy_boids(count: int) -> Simulation:
    """With three predators, twenty obstacles inside the flock, and a tree that stop mode has filled."""
    side, places = side_for(count, 30), np.random.default_rng(1).random((20, 3))
    obstacles = [{"center": center} for center in side * (0.8 * places + (-0.4, 0.1, -0.4))]
    extras = {
        "predators.count": 3,
        "obstacles": obstacles,
        "trees": [{}],
        "perching": {"stop_mode": True, "radius": 60},
    }
    return boids(count, changes=extras)


def round_a_mesh(count: int, folder: Path) -> Simulation:
    """With a ring of 100,000 triangles, half as wide as the box, standing in the flock."""
    import trimesh  # here, so that it is no part of the peak memory

    side, path = side_for(count, 30), folder / "ring.glb"
    trimesh.creation.torus(0.2, 0.05, 500, 100).export(path)
    return boids(count, changes={"meshes": [{"path": str(path), "scale": side, "position": [0, side / 2, 0]}]})


def four_species(count: int) -> Simulation:
    """The same birds as `boids`, as four species that all join."""
    others = {name: {"joins": ["all"]} for name in ("second", "third", "fourth")}
    return boids(count, changes={"flock.count": count // 4, "species": others, "predators.hunts": []})


def own_rules(count: int) -> Simulation:
    """With a user's copy of the three rules in their place."""
    importlib.import_module("benchmarks.own_rules")
    copies = {f"behaviors.own_{key}": radius for key, radius in RULES.items()}
    return boids(count, changes=copies)


def murmuration(count: int) -> Simulation:
    """After a minute's flight."""
    sim = Simulation(murmuration_of(count))
    sim.step(round(60 / sim.scene.dt))
    return sim


def awkward(count: int, case: str) -> Simulation:
    """An open world of spread birds: as it is, with one bird far away, or with a tiny radius in a huge box."""
    if case == "tiny radius":
        return boids(
            count, changes={"world.size": [100_000] * 3, "start.size": [99_000] * 3} | dict.fromkeys(RULES, 0.01)
        )
    far = {"start.positions": [[100_000] * 3]} if case == "far bird" else {}
    return boids(count, changes={"world.boundary": "open"} | far)
