"""The library of models in examples/, each against a closed form or a version in plain numpy."""

import ast
import runpy
import shutil

import numpy as np
import pytest
from scipy.spatial import Delaunay, KDTree

from flock3d.behaviors.plugins import load_plugin
from tests.helpers import ROOT, bits, fly, frames, norm, start

EXAMPLES = ROOT / "examples"
NAMES = sorted(path.stem for path in EXAMPLES.glob("*.py"))


def example(name, changes=None, positions=None, velocities=None):
    load_plugin(EXAMPLES / f"{name}.py")
    return start(changes, EXAMPLES / f"{name}.toml", positions, velocities)


def state_of(sim):
    return sim.frame.birds.positions.astype(float), sim.frame.birds.velocities.astype(float)


@pytest.mark.parametrize("name", NAMES)
def test_each_model_is_in_the_library_and_its_rules_take_at_most_15_lines(name):
    source = (EXAMPLES / f"{name}.py").read_text()
    assert source in (ROOT / "docs/library.md").read_text("utf-8")
    functions = [each for each in ast.parse(source).body if isinstance(each, ast.FunctionDef)]
    rules = [each for each in functions if each.args.args[0].arg == "bird"]
    assert 0 < sum(each.end_lineno - each.decorator_list[0].lineno + 1 for each in rules) <= 15


def test_cucker_smale_matches_numpy_and_keeps_its_momentum():
    sim = example("cucker_smale", {"flock.count": 40})
    x, v = state_of(sim)
    momentum = v.mean(axis=0)
    for _ in range(300):
        weights = (1 + ((x[:, None] - x) ** 2).sum(axis=2)) ** -0.3
        v = v + (weights @ v - weights.sum(axis=1)[:, None] * v) / 40 / 60
        x = x + v / 60
    birds = fly(sim, 5).birds
    assert birds.positions == pytest.approx(x, abs=1e-3)
    assert birds.velocities.mean(axis=0) == pytest.approx(momentum, abs=1e-5)


def test_the_mill_follows_its_potential_and_ends_circling_at_its_terminal_speed():
    sim = example("mill")
    x, v = state_of(sim)

    def potential(points):
        r = norm(points[:, None] - x)[~np.eye(len(x), dtype=bool)].reshape(len(x), -1)
        return (2 * np.exp(-r / 0.5) - 0.5 * np.exp(-r / 4)).sum(axis=1)

    gradient = np.transpose([(potential(x + h) - potential(x - h)) / 2e-6 for h in 1e-6 * np.eye(3)])
    expected = v + 0.02 * ((1.6 - 0.5 * norm(v)[:, None] ** 2) * v - gradient)
    assert fly(sim, 0.02).birds.velocities == pytest.approx(expected, abs=1e-5)
    birds = fly(sim, 60).birds
    radial = birds.positions - birds.positions.mean(axis=0)
    assert norm(birds.velocities).mean() == pytest.approx((1.6 / 0.5) ** 0.5, rel=0.02)
    assert abs(np.mean(np.cross(radial, birds.headings)[:, 1] / norm(radial))) > 0.95


def test_free_active_brownian_particles_have_their_mean_squared_displacement():
    speed, diffusion, rotation = 2, 0.25, 1.5
    arguments = {"speed": speed, "diffusion": diffusion, "rotational_diffusion": rotation}
    changes = {"integrators.active_brownian": arguments, "behaviors.soft_disks.enabled": False, "flock.count": 5000}
    first, *later = frames(example("active_brownian", changes | {"world.boundary": "open", "dt": 0.01}), 4, every=50)
    for frame in later:
        t = frame.time
        expected = 4 * diffusion * t + 2 * speed**2 / rotation**2 * (rotation * t - 1 + np.exp(-rotation * t))
        assert np.mean(norm(frame.birds.positions - first.birds.positions) ** 2) == pytest.approx(expected, rel=0.04)


def test_two_soft_disks_part_exponentially():
    changes = {"integrators.active_brownian": {"speed": 0, "diffusion": 0}}
    positions = fly(example("active_brownian", changes, [[0, 0.5, 0], [0.2, 0.5, 0]]), 0.012).birds.positions
    assert 1 - norm(positions[1] - positions[0]) == pytest.approx(0.8 * (1 - 2 * 60 * 0.004) ** 3, rel=1e-4)


def test_a_spin_wave_has_the_frequency_and_the_damping_of_the_inertial_spin_model():
    count, coupling, inertia, friction = 32, 40, 2, 0.8
    k = 2 * np.pi * 2 / count
    angles = 0.02 * np.cos(k * np.arange(count))
    changes = {
        "world.size": [count, 12, 1000],
        "integrators.inertial_spin": {"inertia": inertia, "friction": friction, "temperature": 0},
        "behaviors.imitation": {"coupling": coupling, "nearest": 2},
        "dt": 0.002,
    }
    chain = np.outer(np.arange(count) - 15.5, [1, 0, 0]) + np.array([0, 6, 0])
    sim = example("inertial_spin", changes, chain, np.transpose([np.sin(angles), 0 * angles, np.cos(angles)]))
    gamma = friction / (2 * inertia)
    omega = np.sqrt(2 * coupling * (1 - np.cos(k)) / inertia - gamma**2)
    for frame in frames(sim, 6, every=250):
        t = frame.time
        amplitude = np.exp(-gamma * t) * (np.cos(omega * t) + gamma / omega * np.sin(omega * t))
        assert frame.birds.headings[:, 0] == pytest.approx(amplitude * angles, abs=2e-4)


def test_free_spins_share_the_heat_equally():
    changes = {"behaviors.imitation.enabled": False, "integrators.inertial_spin": {"inertia": 2, "temperature": 0.5}}
    spins = fly(example("inertial_spin", changes | {"flock.count": 3000}), 10).birds.channels["spin"]
    assert np.mean(norm(spins) ** 2) / (2 * 2) == pytest.approx(0.5, rel=0.06)  # two degrees of freedom


def test_voronoi_vicsek_matches_numpy_and_its_noise_is_uniform():
    def mean_angles(sim):
        x, v = state_of(sim)
        images = np.concatenate([x[:, ::2] + 20 * np.array([i, j]) for i in (0, -1, 1) for j in (0, -1, 1)])
        starts, neighbors = Delaunay(images).vertex_neighbor_vertices
        headings = v[:, 0] + 1j * v[:, 2]
        sums = [headings[i] + headings[neighbors[starts[i] : starts[i + 1]] % len(x)].sum() for i in range(len(x))]
        return np.array(sums)

    for noise in (0, 2):
        sim = example("voronoi_vicsek", {"behaviors.voronoi_vicsek.noise": noise})
        sim.step(3)
        expected = mean_angles(sim)
        velocities = fly(sim, 0.1).birds.velocities
        deviations = np.angle((velocities[:, 0] + 1j * velocities[:, 2]) / expected)
        assert np.quantile(deviations, [0, 0.5, 1]) == pytest.approx(
            [-noise / 2, 0, noise / 2], abs=0.05 * noise + 1e-4
        )
        assert norm(velocities) == pytest.approx(5)


def test_contagion_infects_and_heals_at_its_rates():
    changes = {"flock.count": 6000, "dt": 0.2, "behaviors.contagion": {"first_cases": 2000, "radius": 1.5}}
    sim = example("contagion", changes)
    before = fly(sim, 0.2).birds
    after = fly(sim, 0.2).birds.channels["health"]
    assert before.channels["health"].tolist() == [1] * 2000 + [0] * 4000
    contacts = KDTree(before.positions[:2000]).query_ball_point(before.positions[2000:], 1.5, return_length=True)
    chances = 1 - np.exp(-0.3 * 0.2 * contacts)
    assert chances.sum() > 200
    assert after[2000:].sum() == pytest.approx(chances.sum(), abs=3 * chances.sum() ** 0.5)
    assert not after[2000:][contacts == 0].any()
    still_infected = np.mean(fly(sim, 4.6).birds.channels["health"][:2000] == 1)
    assert still_infected == pytest.approx(np.exp(-0.15 * 4.8), abs=0.03)


def test_selection_follows_the_replicator_equation_and_fills_the_capacity():
    changes = {"flock.count": 4000, "behaviors.selection": {"capacity": 4000, "mutation": 0}, "dt": 0.05}
    sim = example("selection", changes | {"flock.flight": "newtonian", "world.size": [900] * 3})
    sim.set_state(fitness=0.5 * (np.arange(4000) < 800))
    for frame in frames(sim, 8, every=40):
        odds = 0.25 * np.exp(0.5 * frame.time)
        assert np.mean(frame.birds.channels["fitness"] > 0) == pytest.approx(odds / (1 + odds), abs=0.05)
    assert len(frame.birds) == pytest.approx(4000 * (1 + frame.birds.channels["fitness"].mean()), rel=0.05)


def test_a_program_steers_the_predator_and_its_take_replays(in_empty_folder):
    shutil.copy(EXAMPLES / "remote_predator.toml", in_empty_folder)
    steered = runpy.run_path(str(EXAMPLES / "remote_predator.py"), run_name="__main__")["sim"]
    assert bits(fly(start(scene="steered.toml"), 10)) == bits(steered.frame)
    assert steered.frame.strikes > 0

    sim = start({"flock.realism": 0, "world.boundary": "open"}, "remote_predator.toml")
    sim.set_state("predators", positions=[0, 0, 0], velocities=[0, 0, 6])
    for step in range(60):
        sim.set("predators.behaviors.remote.push", [0, 0, step / 10])
        sim.step()
    assert sim.frame.predators.velocities[0] == pytest.approx([0, 0, 6 + np.arange(60).sum() / 600], abs=1e-4)
