"""The flocks that are timed."""

import importlib
import math
from pathlib import Path
from typing import Any

import numpy as np

from flock3d import Simulation, load_scene
from flock3d.app.doctor.gpu_trial import scaled_murmuration

RADIUS = 9.0  # m, of cohesion and alignment; separation has a third of it
SPREAD_NEIGHBORS = 30
NEIGHBORS = {"spread": SPREAD_NEIGHBORS, "clumped": 350, "flown": SPREAD_NEIGHBORS}  # within RADIUS, at the start
NEAREST = {"perception": {"neighbors": "nearest", "nearest": 7, "blind_angle": 90}}
RULES = {"cohesion.radius": RADIUS, "alignment.radius": RADIUS, "separation.radius": RADIUS / 3}


def cube_side(count: int, neighbors: float = SPREAD_NEIGHBORS) -> float:
    """The side, in m, of the cube in which so many birds each have so many neighbours within RADIUS."""
    return RADIUS * math.cbrt(count * 4 / 3 * math.pi / neighbors)


def boids(count: int, arrangement: str = "spread", changes: dict[str, Any] | None = None) -> Simulation:
    """Spread birds fill their box, clumped ones start in its middle, and flown ones have flown in it for a minute."""
    box = {
        "flock.count": count,
        "world.size": [cube_side(count)] * 3,
        "start.size": [cube_side(count, NEIGHBORS[arrangement])] * 3,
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
    side = cube_side(count)
    places = np.random.default_rng(1).random((20, 3))
    obstacles = [{"center": center} for center in side * (0.8 * places + (-0.4, 0.1, -0.4))]
    extras = {
        "predators.count": 3,
        "obstacles": obstacles,
        "trees": [{}],
        "perching": {"stop_mode": True, "radius": 60},
    }
    return boids(count, changes=extras)


def around_a_mesh(count: int, folder: Path) -> Simulation:
    """With a ring of 100,000 triangles, half as wide as the box, standing in the flock."""
    import trimesh  # imported here, so that it does not count toward the peak memory

    side = cube_side(count)
    path = folder / "ring.glb"
    trimesh.creation.torus(0.2, 0.05, 500, 100).export(path)
    return boids(count, changes={"meshes": [{"path": str(path), "scale": side, "position": [0, side / 2, 0]}]})


def four_species(count: int) -> Simulation:
    """The same birds as `boids`, as four species that all join."""
    others = {name: {"joins": ["all"]} for name in ("second", "third", "fourth")}
    return boids(count, changes={"flock.count": count // 4, "species": others, "predators.hunts": []})


def own_rules(count: int) -> Simulation:
    """With a user's copy of the three rules in their place."""
    return with_own_rule(count, {f"behaviors.own_{key}": radius for key, radius in RULES.items()})


def with_own_rule(count: int, changes: dict[str, Any]) -> Simulation:
    importlib.import_module("benchmarks.own_rules")
    return boids(count, changes=changes)


def murmuration(count: int) -> Simulation:
    """After a minute's flight."""
    sim = Simulation(scaled_murmuration(count))
    sim.step(round(60 / sim.scene.dt))
    return sim


def edge_case(count: int, case: str) -> Simulation:
    """Spread birds in an open world: "plain", or with one "far bird". Or a "tiny radius" in a huge box."""
    if case == "tiny radius":
        huge_box = {"world.size": [100_000] * 3, "start.size": [99_000] * 3}
        return boids(count, changes=huge_box | dict.fromkeys(RULES, 0.01))
    far = {"start.positions": [[100_000] * 3]} if case == "far bird" else {}
    return boids(count, changes={"world.boundary": "open"} | far)
