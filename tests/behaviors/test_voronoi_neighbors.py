"""`bird.neighbors(voronoi=True)` in a rule. `tests/geometry/test_voronoi.py` has the degenerate cases."""

import copy

import numpy as np
import pytest

import flock3d
from flock3d import Flock3DError, State
from flock3d.engine.backends.llvm import schedule
from flock3d.sim import voronoi
from flock3d.sim.timeline import Timeline
from tests.brute_voronoi import brute_force_pairs
from tests.helpers import CALM, NO_RULES, bits, start

ON_THE_CPU = pytest.mark.parametrize("engine", ["numba", "numpy"])
BOX = {"world.size": [20, 20, 20]}


def listing(where=None, **options):
    """A rule that stores its neighbours, as a bit for each id."""

    @flock3d.behavior(state={"found": 0.0, "total": 0.0}, senses=("cells",), priority=2)
    def census(bird):
        near = bird.neighbors(voronoi=True, **options)
        near = near.where(where(near)) if where else near
        bird.set(found=near.sum(1 << (near.id % 20)), total=near.count)

    return CALM | NO_RULES | BOX | {"behaviors.census": {}}


def listed(birds):
    found = zip(birds.ids.tolist(), birds.channels["found"].astype(int), strict=True)
    return {(i, j) for i, word in found for j in range(20) if word >> j & 1}


def scattered(count, seed=0):
    return np.float32(np.random.default_rng(seed).uniform((-8, 2, -8), (8, 18, 8), (count, 3)))


def cohesive(engine, changes=None):
    @flock3d.behavior
    def huddle(bird):
        near = bird.neighbors(voronoi=True)
        return near.mean(near.offset + near.velocity)

    return start(
        BOX | {"engine": engine, "flock.count": 200, "world.flat": True, "behaviors.huddle": {}} | (changes or {})
    )


@ON_THE_CPU
@pytest.mark.parametrize(("flat", "boundary"), [(False, "walls"), (True, "open"), (True, "wrap")])
def test_a_rule_finds_the_birds_whose_cells_touch(engine, flat, boundary):
    points = scattered(11)
    points[4] = points[9]
    sim = start(listing() | {"engine": engine, "world.flat": flat, "world.boundary": boundary}, positions=points)
    sim.step()
    period = np.array([20, 20]) if boundary == "wrap" else None
    assert listed(sim.frame.birds) == brute_force_pairs(points[:, ::2] if flat else points, period)


@ON_THE_CPU
def test_a_cubic_lattice_that_fills_a_wrapped_box_has_six_neighbours_each(engine):
    points = np.array(list(np.ndindex(6, 6, 6))) * 20 / 6 - (10, 0, 10)
    sim = start(listing() | {"engine": engine, "world.boundary": "wrap"}, positions=points)
    sim.step()
    assert sim.frame.birds.channels["total"].tolist() == [6] * 216


@ON_THE_CPU
@pytest.mark.parametrize("count", [0, 1, 2, 3])
def test_so_few_birds_all_touch(engine, count):
    sim = start(listing() | {"engine": engine, "flock.count": count, "world.boundary": "wrap"})
    sim.step(2)
    assert sim.frame.birds.channels.get("total", np.zeros(0)).tolist() == [count - 1] * count


@ON_THE_CPU
def test_there_is_no_cap_on_the_number_of_neighbours(engine):
    sim = start(listing() | {"engine": engine}, positions=[(0, 10, 0)] * 1500 + [(1, 10, 0), (2, 10, 0)])
    sim.step()
    assert sim.frame.birds.channels["total"].tolist() == [1500] * 1500 + [1501, 1]


def test_too_many_birds_in_one_place_stop_the_run_until_they_are_apart():
    sim = start(listing() | {"world.flat": True}, positions=[(0, 10, 0)] * 7100)
    with pytest.raises(Flock3DError, match=r"Voronoi neighbours .* 50,402,900 in all, and the limit is 50,000,000"):
        sim.step()
    sim.set_state(positions=scattered(7100))
    sim.step()
    assert sim.frame.birds.channels["total"].mean() == pytest.approx(6, abs=0.01)


@ON_THE_CPU
def test_the_radius_the_blind_cone_and_where_leave_out_neighbours_and_the_inspector_shows_the_rest(engine):
    points = scattered(12)
    changes = listing(lambda near: near.id != 5, radius=9.0) | {"perception.blind_angle": 180, "look.selected": 3}
    sim = start(changes | {"engine": engine}, positions=points, velocities=[(0, 0, 8)] * 12)
    sim.step()
    pairs = brute_force_pairs(points)
    seen = {(i, j) for i, j in pairs if np.linalg.norm(points[j] - points[i]) < 9 and points[j, 2] > points[i, 2]}
    assert 10 < len(seen) < len(pairs) / 2
    assert listed(sim.frame.birds) == {(i, j) for i, j in seen if j != 5}
    assert sim.frame.steering.neighbors["cells"].tolist() == sorted(j for i, j in seen if i == 3) != []


@ON_THE_CPU
def test_with_a_reaction_time_the_cells_are_those_of_then(engine):
    sim = start(listing() | {"engine": engine, "perception.delay": 0.25, "world.flat": True}, positions=scattered(10))
    sim.step(10)
    then = sim.frame.birds.positions[:, ::2]
    sim.step(round(0.25 / sim.scene.dt))
    now = sim.frame.birds.positions[:, ::2]
    sim.step()
    assert listed(sim.frame.birds) == brute_force_pairs(then) != brute_force_pairs(now)


@ON_THE_CPU
@pytest.mark.parametrize("of", ["flock", ("flock", "crows")])
def test_the_cells_are_those_of_the_species_sought_and_of_the_one_that_asks(engine, of):
    points = scattered(11)
    sim = start(listing(of=of) | {"engine": engine, "species.crows.count": 4}, positions=points[:7])
    sim.set_state("crows", positions=points[7:])
    sim.step()
    together = brute_force_pairs(points)
    alone = brute_force_pairs(points[:7])
    assert listed(sim.frame.birds) == (alone if of == "flock" else {(i, j) for i, j in together if i < 7})
    assert listed(sim.frame.species["crows"]) == {(i, j) for i, j in together if i >= 7 and (of != "flock" or j < 7)}


@ON_THE_CPU
def test_perched_birds_have_no_cells_unless_they_are_sought(engine):
    def step_with(**options):
        sim = start(listing(**options) | {"engine": engine}, positions=[(x, 10, 0) for x in range(5)])
        sim._run.population.table.put("state", sim._run.population.rows("flock", [2]), State.PERCHED)
        sim.set("trees", [{}])
        sim.step()
        return {(i, j) for i, j in listed(sim.frame.birds) if i == 1}

    assert step_with() == {(1, 0), (1, 3)}
    assert step_with(states=(State.FLYING, State.PERCHED)) == {(1, 0), (1, 2)}
    assert step_with(states=(State.PERCHED,)) == {(1, 2)}


def test_it_does_not_disturb_the_searches_of_other_rules():
    @flock3d.behavior(state={"crowd": 0.0}, priority=3)
    def earlier(bird):
        bird.set(crowd=bird.neighbors(radius=7.0).count)

    @flock3d.behavior(state={"crowd_again": 0.0}, priority=1)
    def later(bird):
        bird.set(crowd_again=bird.neighbors(radius=7.0).count)

    sim = start(listing(radius=7.0) | {"behaviors.earlier": {}, "behaviors.later": {}}, positions=scattered(200))
    sim.step()
    channels = sim.frame.birds.channels
    assert channels["crowd"].tolist() == channels["crowd_again"].tolist() != channels["total"].tolist()


def test_the_bits_do_not_depend_on_the_grouping_of_steps_the_threads_or_the_inspector(monkeypatch):
    together = cohesive("numba", {"perception.delay": 0.05})
    singly, inspected, helped = (copy.copy(together) for _ in range(3))
    monkeypatch.setattr(schedule, "MIN_HELPED_SECONDS", np.inf)
    together.step(20)
    for _ in range(20):
        singly.step()
    inspected.set("look.selected", 7)
    inspected.step(20)
    monkeypatch.setattr(schedule, "MIN_HELPED_SECONDS", 0)
    helped.step(20)
    assert bits(together.frame) == bits(singly.frame) == bits(inspected.frame) == bits(helped.frame)


def test_rewinding_gives_the_same_bits():
    sim, seen = Timeline(cohesive("numba").scene), []
    for step in range(12):
        if step == 5:
            sim.set("flock.count", 150)
        seen.append(bits(sim.frame))
        sim.step()
    for step in (9, 2, 11, 6):
        sim.seek(step * sim.scene.dt)
        assert bits(sim.frame) == seen[step]


@ON_THE_CPU
def test_the_cells_follow_births_and_deaths(engine):
    @flock3d.behavior
    def turn_over(bird):
        bird.spawn(bird.random() < 0.3)
        bird.remove(bird.random() < 0.1)

    sim = start(listing() | {"engine": engine, "flock.count": 20, "world.flat": True, "behaviors.turn_over": {}})
    for _ in range(12):
        before = sim.frame.birds
        sim.step()
        after = sim.frame.birds
        degrees = voronoi.voronoi_adjacency(before.positions.T[::2], np.zeros(2)).sum(axis=1)
        _, was, now = np.intersect1d(before.ids, after.ids, return_indices=True)
        assert after.channels["total"][now].tolist() == degrees[was].tolist()
    assert len(after) > 60


def test_an_integrator_can_ask_too():
    @flock3d.integrator
    def average(bird, force):
        near = bird.neighbors(voronoi=True)
        return near.mean(near.velocity)

    sim = start({"flock.flight": "average"}, "blank", [(x, 10, 0) for x in range(4)], [(0, 0, x**2) for x in range(4)])
    sim.step()
    assert sim.frame.birds.velocities[:, 2].tolist() == [1, 2, 5, 4]


def test_the_engines_agree():
    compiled, reference = cohesive("numba"), cohesive("numpy")
    compiled.step(20)
    reference.step(20)
    np.testing.assert_allclose(compiled.frame.birds.positions, reference.frame.birds.positions, atol=1e-3)


def test_python_runs_between_steps_only_while_a_rule_asks(monkeypatch):
    diagrams = []
    find = voronoi.voronoi_adjacency
    monkeypatch.setattr(voronoi, "voronoi_adjacency", lambda *arguments: diagrams.append(1) or find(*arguments))
    sim = cohesive("numba", {"seed": 77, "look.selected": 1})
    sim.step(5)
    assert len(diagrams) == 5
    sim.set("behaviors.huddle.enabled", False)
    sim.step(5)
    assert len(diagrams) == 5


@ON_THE_CPU
def test_nearest_is_refused_with_it(engine):
    with pytest.raises(Flock3DError, match="both voronoi=True and nearest="):
        start(listing(nearest=3) | {"engine": engine}).step()


def test_a_rule_that_gives_nan_over_them_is_blamed_at_its_line():
    @flock3d.behavior
    def repel(bird):
        near = bird.neighbors(voronoi=True)
        push = near.offset / near.distance
        return -near.sum(push)

    with pytest.raises(Flock3DError, match=r"push = near.offset / near.distance.*NaN"):
        start(BOX | {"behaviors.repel": {}}, positions=[(0, 10, 0)] * 2).step()


@pytest.mark.gpu
def test_the_gpu_engine_refuses_it_by_name(gl):
    sim = cohesive("gpu")
    with pytest.raises(Flock3DError, match=r'gpu engine cannot run: a rule asks for Voronoi neighbours.*"numba"'):
        sim.step()
    sim.set("engine", "numba")
    sim.step()
    assert sim.frame.time == sim.scene.dt
