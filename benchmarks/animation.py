"""Timing a flock that an animated mesh drives through, beside the same flock with no mesh."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pygltflib as gltf
import trimesh

from benchmarks.markdown import table_header, table_row
from benchmarks.timing import Contender, time_interleaved
from flock3d import Simulation, load_scene
from flock3d.geometry.mesh import plain_mesh
from flock3d.io.exports.glb.meshes import MeshBuilder
from flock3d.io.exports.gltf_writing import GlbWriter

COUNT = 1000
HEIGHT = 13.0  # m, of the mesh's path and of the goal that keeps the flock on it
REACH = 15.0  # m, to each side
SPEED = 15.0  # m/s
STEPS = 240  # in a round, which is once there and back
AIM = 3


def moving_meshes() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "ring.glb"
        path.write_bytes(_shuttling_ring())
        cases: dict[str, list[dict[str, object]]] = {
            "plain": [],
            "a rigid mesh of 10,000 triangles": [{"path": str(path)}],
            "the same, with a `startle` of 4 m": [{"path": str(path), "startle": 4}],
            "the bundled car, with four turning wheels": [{"path": "car", "position": [0, HEIGHT, 0]}],
        }
        times = time_interleaved({case: _stepping(meshes) for case, meshes in cases.items()})
    yield table_header(f"among {COUNT:,} birds", "step", "time / plain", "aim")
    for case, time in times.items():
        yield table_row(case, time, *(("", "") if case == "plain" else (time / times["plain"], AIM)))


def _stepping(meshes: list[dict[str, object]]) -> Contender:
    """The flock first gathers for ten seconds. Each round then plays the animation from its start."""
    goal = {"weight": 1, "position": [0, HEIGHT, 0]}
    sim = Simulation(load_scene("boids", {"flock.count": COUNT, "goal": goal, "meshes": meshes}))
    sim.step(round(10 / sim.scene.dt))

    def take_steps() -> int:
        if meshes:
            sim.set("meshes.0.starts_at", sim.frame.time - 1)
        sim.step(STEPS)
        return STEPS

    return take_steps


def _shuttling_ring() -> bytes:
    ring = trimesh.creation.torus(1.5, 0.7, 100, 50)
    file = GlbWriter()
    mesh = MeshBuilder(file).add_static("ring", [plain_mesh(ring.vertices, ring.vertex_normals, ring.faces)])
    times = np.arange(4) * 2 * REACH / SPEED
    positions = [(x, HEIGHT, 0) for x in REACH * np.array([-1, 1, -1, 1])]
    file.tree.animations.append(gltf.Animation())
    node = file.add_node(gltf.Node(mesh=mesh))
    file.animate(file.tree.animations[0], node, "translation", file.accessor(times), file.accessor(positions))
    return file.finished()
