"""Point particles, and integrators that a user writes."""

import copy

import numpy as np
import pytest
from scipy import stats

import flock3d
from flock3d import Flock3DError, Motion, behavior, integrator, vec
from flock3d.behaviors import plugins, registry
from flock3d.behaviors.integrators.kinematic import kinematic
from flock3d.sim.frame import Span
from flock3d.sim.loop.loop import Loop
from tests.helpers import ENGINES, bits, fly, norm, start, tracks

ORIGIN = [[0, 0, 0]]


def blank(changes=None, positions=None, velocities=None):
    return start(changes, "blank", positions, velocities)


def define_spring():
    @behavior
    def spring(bird, stiffness=1.0):
        return -stiffness * bird.position


def define_drag():
    @integrator(state={"path": 0.0})
    def with_drag(bird, force, drag=0.5):
        """Newton's law, with linear drag."""
        bird.set(path=bird.path + bird.speed * bird.dt)
        return bird.velocity + (force - drag * bird.velocity) * bird.dt


def test_in_the_blank_scene_nothing_acts_on_a_bird():
    sim = blank({"look.selected": 0})
    before = sim.frame.birds
    after = fly(sim, 100).birds
    assert sim.frame.steering.contributions == []
    assert np.array_equal(after.velocities, before.velocities)
    assert after.positions == pytest.approx(before.positions + 100 * before.velocities, abs=0.02)


def test_particles_start_in_all_directions_alike_at_any_cruise_speed():
    velocities = blank({"flock.count": 5000, "flock.cruise_speed": 150}).frame.birds.velocities
    assert norm(velocities) == pytest.approx(150)
    assert (velocities**2).mean(axis=0) / 150**2 == pytest.approx(1 / 3, abs=0.02)


def test_a_spring_follows_its_cosine_ever_closer_as_the_step_shrinks():
    define_spring()
    errors = [
        fly(blank({"behaviors.spring": {}, "dt": dt}, [[1, 0, 0]], ORIGIN), 20).birds.positions[0, 0] - np.cos(20)
        for dt in (0.1, 0.01, 0.001)
    ]
    assert errors == pytest.approx(-np.sin(20) / 2 * np.array([0.1, 0.01, 0.001]), rel=0.2)


@ENGINES
def test_newtonian_flight_is_its_two_update_equations_bit_for_bit(engine):
    define_spring()
    x, v = np.random.default_rng(0).normal(0, 300, (2, 20, 3)).astype(np.float32)  # far past every limit of a bird
    sim = blank({"behaviors.spring.stiffness": 50, "dt": 0.01, "engine": engine}, x, v)
    for _ in range(20):
        v = v + np.float32(-50) * x * np.float32(0.01)
        x = x + v * np.float32(0.01)
    birds = fly(sim, 0.2).birds
    tolerance = 0.01 if engine == "gpu" else 0
    assert birds.positions == pytest.approx(x, abs=tolerance, rel=0)
    assert birds.velocities == pytest.approx(v, abs=tolerance, rel=0)
    assert birds.headings == pytest.approx(v / norm(v)[:, None], abs=1e-5)


@pytest.mark.parametrize("arbitration", ["priority", "sum"])
def test_the_force_is_the_plain_sum_of_the_rules(arbitration):
    @behavior(priority=99)
    def east(bird):
        return vec(5000, 0, 0)

    @behavior(priority=1)
    def west_and_up(bird):
        return vec(-4000, 300, 0)

    changes = {"flock.flight": "overdamped", "flock.arbitration": arbitration, "flock.count": 1, "look.selected": 0}
    frame = fly(blank(changes | {"behaviors": {"east": {}, "west_and_up": {}}}), 1 / 60)
    assert frame.birds.velocities.tolist() == [[1000, 300, 0]]
    assert frame.steering.total.tolist() == [1000, 300, 0]


@pytest.mark.parametrize("dt", [0.1, 0.01, 0.002])
def test_diffusion_does_not_depend_on_the_step(dt):
    @behavior
    def thermal_noise(bird, diffusivity=1.0):
        return np.sqrt(2 * diffusivity / bird.dt) * vec(bird.normal(), bird.normal(), bird.normal())

    changes = {"flock.flight": "overdamped", "behaviors.thermal_noise": {}, "dt": dt}
    positions = fly(blank(changes, np.zeros((4000, 3))), 1).birds.positions
    assert (positions**2).mean(axis=0) == pytest.approx(2, rel=0.07)


def test_normal_draws_are_standard_normal_and_independent_of_call_step_and_bird():
    @behavior(state={"draws": (0, 0, 0)})
    def draw(bird):
        bird.set(draws=vec(bird.normal(), bird.normal(), bird.normal()))

    sim = blank({"behaviors.draw": {}, "flock.count": 20_000})
    first, second = (fly(sim, 1 / 60).birds.channels["draws"] for _ in range(2))
    assert stats.kstest(np.ravel([first, second]), "norm").pvalue > 0.01
    samples = np.hstack([first, second, np.roll(first, 1, axis=0)])
    assert np.corrcoef(np.hstack([samples, samples**2]).T) == pytest.approx(np.eye(18), abs=0.04)


@ENGINES
def test_walls_reflect_a_particle_however_many_times_in_a_step(engine):
    size = np.array([4, 6, 10])
    low = size * [-0.5, 0, -0.5]
    rng = np.random.default_rng(1)
    x, v = low + size * rng.random((50, 3)), rng.normal(0, 1, (50, 3)) * np.geomspace(1, 300, 50)[:, None]
    changes = {"world.boundary": "walls", "world.size": size, "dt": 0.1, "engine": engine}
    birds = fly(blank(changes, x, v), 2).birds
    unfolded = (x + 2 * v - low) % (2 * size)
    assert birds.positions == pytest.approx(low + size - abs(unfolded - size), abs=1e-3)
    assert birds.velocities == pytest.approx(np.where(unfolded < size, v, -v), rel=1e-6)
    assert birds.headings == pytest.approx(birds.velocities / norm(v)[:, None], abs=1e-5)
    assert np.sum(birds.ups * birds.headings, axis=1) == pytest.approx(0, abs=1e-5)


def test_a_particle_that_is_set_faster_than_max_speed_stays_so():
    sim = blank(positions=ORIGIN)
    sim.set_state(velocities=[500, 0, 0])
    assert fly(sim, 1).birds.velocities.tolist() == [[500, 0, 0]]


def test_a_run_that_diverges_stops_and_says_to_lower_the_step():
    @behavior
    def kick(bird):
        return vec(1e19, 0, 0)

    sim = blank({"behaviors.kick": {}, "dt": 0.2}, ORIGIN)
    with pytest.raises(Flock3DError, match=r"diverged.*Lower dt"):
        sim.step(100)
    assert np.isfinite(sim.frame.birds.positions).all()


@ENGINES
def test_an_integrator_has_settings_and_state_of_its_own(engine):
    define_drag()
    changes = {"flock.flight": "with_drag", "integrators.with_drag.drag": 2, "dt": 0.01, "engine": engine}
    sim = blank(changes, ORIGIN, [[3, 0, 4]])
    sim.set_state(path=1)
    birds = fly(sim, 0.2).birds
    assert birds.velocities[0] == pytest.approx(np.array([3, 0, 4]) * 0.98**20, rel=1e-5)
    assert birds.channels["path"][0] == pytest.approx(1 + 5 * (1 - 0.98**20) / 2, rel=1e-5)


def test_a_users_copy_of_a_built_in_integrator_gives_the_same_bits():
    @integrator(particle=False)
    def own_kinematic(bird, force):
        return kinematic(bird, force)

    @integrator
    def own_newtonian(bird, force):
        return bird.velocity + force * bird.dt

    built_in, own = (fly(start({"flock.flight": name}), 1) for name in ("newtonian", "own_newtonian"))
    assert bits(own) == bits(built_in)
    built_in, own = (fly(start({"flock.flight": name}), 0.1).birds for name in ("kinematic", "own_kinematic"))
    assert own.positions == pytest.approx(built_in.positions, abs=1e-3)  # a user's heading is normalized again


def test_a_motion_can_face_another_way_than_it_moves_and_stays_in_a_flat_world():
    @integrator
    def crabwise(bird, force):
        return Motion(vec(1, 7, 0), heading=vec(0, 1, 5), up=vec(1, 1, 3))

    birds = fly(blank({"flock.flight": "crabwise", "world.flat": True, "flock.count": 1}), 1).birds
    assert (birds.velocities.tolist(), birds.headings.tolist()) == ([[1, 0, 0]], [[0, 0, 1]])
    assert birds.ups[0] == pytest.approx([0.5**0.5, 0.5**0.5, 0])


def test_each_species_has_its_own_integrator_and_arguments():
    define_drag()
    species = {
        "species.slow": {"count": 1, "integrators.with_drag.drag": 6},
        "species.free": {"count": 1, "flight": "newtonian"},
    }
    frame = fly(blank({"flock.count": 1, "flock.flight": "with_drag", "dt": 0.1} | species), 0.1)
    speeds = [norm(frame.species[name].velocities)[0] for name in ("flock", "slow", "free")]
    assert speeds == pytest.approx([0.95, 0.4, 1])


def test_a_take_replays_changes_of_integrator_and_keeps_its_default_arguments(tmp_path):
    define_drag()
    sim = start({"flock.count": 30})
    for changes in ({"flock.flight": "with_drag"}, {"flock.flight": "overdamped"}, {"flock.flight": "kinematic"}):
        fly(sim, 0.2)
        sim.set(changes)
    fly(sim, 0.2)
    sim.save(tmp_path / "take.toml")
    assert "drag = 0.5" in (tmp_path / "take.toml").read_text()
    assert bits(fly(start(scene=tmp_path / "take.toml"), 0.8)) == bits(sim.frame)


def test_an_integrator_that_is_defined_again_takes_over():
    define_drag()
    sim = blank({"flock.flight": "with_drag"}, ORIGIN, [[1, 0, 0]])
    sim.step()

    @integrator
    def with_drag(bird, force):
        return vec(0, 0, 2)

    assert fly(copy.copy(sim), 0.1).birds.velocities.tolist() == [[0, 0, 2]]


def test_particles_land_and_take_off_as_birds_do():
    sim = start({"flock.flight": "newtonian", "flock.count": 10, "perching.stop_mode": True}, "pole")
    assert (tracks(sim, 20, "states") == flock3d.State.PERCHED).any(axis=0).mean() > 0.5
    sim.set("perching.stop_mode", False)
    assert (fly(sim, 6).birds.states == flock3d.State.FLYING).all()


def returns_nothing(bird, force):
    pass


def divides_by_rest(bird, force):
    return bird.velocity / bird.speed


def faces_nowhere(bird, force):
    return Motion(force, heading=bird.velocity / bird.speed)


def writes_the_position(bird, force):
    bird.set(position=force)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (returns_nothing, "must return the new velocity"),
        (divides_by_rest, r"\(`return bird.velocity / bird.speed`\): it gives NaN"),
        (faces_nowhere, "it gives NaN"),
        (writes_the_position, "only flight can change"),
    ],
)
def test_a_wrong_integrator_stops_the_run_at_its_line(function, message):
    integrator(function)
    sim = blank({"flock.flight": function.__name__}, ORIGIN, ORIGIN)
    with pytest.raises(Flock3DError, match=f"the integrator {function.__name__}, in test_particles.py.*{message}"):
        sim.step()
    assert sim.frame.time == 0


def test_a_wrong_declaration_or_key_names_its_cause():
    define_drag()
    define_spring()

    def forgets_the_force(bird, drag=1.0): ...
    def newtonian(bird, force): ...
    def spring(bird, force): ...

    for attempt, message in [
        (lambda: integrator(forgets_the_force), "must take the bird and the force"),
        (lambda: integrator(newtonian), "built-in one's name"),
        (lambda: integrator(spring), "has the name of the rule spring"),
        (lambda: integrator(priority=3), "no option 'priority'"),
        (lambda: blank({"flock.flight": "verlet"}), '"with_drag", or a name from a plugin that is loaded'),
        (lambda: blank({"integrators.verlet.mass": 1}), "the integrator 'verlet' is not loaded"),
        (lambda: blank({"behaviors.with_drag.drag": 1}), r"is set under \[integrators\]"),
        (lambda: blank({"integrators.with_drag.drag": "a"}), "integrators.with_drag.drag = 'a' is not allowed"),
        (lambda: Loop(blank().scene, Span(0, 5)), 'a loop.*flight = "newtonian"'),
    ]:
        with pytest.raises(Flock3DError, match=message):
            attempt()


def test_a_plugins_integrator_runs_in_a_command_and_its_tracks_open_alone(flock3d, in_empty_folder, caplog):
    before = registry.registered()
    (in_empty_folder / "own.py").write_text(
        "import flock3d\n@flock3d.integrator\ndef drift(bird, force, speed=1.0):\n    return flock3d.vec(speed, 0, 0)\n"
    )
    flock3d("run blank --plugin own.py --birds 2 --seconds 0.1 -o unused.csv")
    assert "--set flock.flight=drift" in caplog.text
    flock3d("run blank --plugin own.py --set flock.flight=drift --set integrators.drift.speed=3 --seconds 1 -o t.csv")
    registry.restore(before)
    plugins._loaded.clear()
    flock3d("analyze t.csv -o measures.csv")
    speeds = np.genfromtxt("measures.csv", delimiter=",", names=True)["mean_speed"]
    assert speeds[1:] == pytest.approx(3)
