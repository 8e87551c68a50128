"""What holds after every step, for any allowed settings."""

from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import flock3d
from flock3d import Flock3DError, Scene, State
from flock3d.behaviors.guidance.curve import Curve
from flock3d.core.declarations import declarations
from flock3d.scene.files.storage import bundled_scenes
from flock3d.scene.settings.place import MeshSettings
from flock3d.scene.settings.species import Species
from tests.helpers import GPU, arrays_of, corrections, degrees_between, frames, norm, perched, start

LEFT_OUT = (
    "lesson",
    "format",
    "events",
    "shot",
    "marks",  # one that is missed stops the run
    "camera",
    "look",
    "playback",
    "compare",
    "tracks",
    "description",
    "path",
    "clips",
    "clip",
    "image",
    "mesh",
    "behaviors",
    "integrators",
    "engine",
)
UNSHRUNK = (Phase.reuse, Phase.generate)  # shrinking a whole scene takes five minutes
MAX_VALUES = {"count": 30, "perches": 40, "wanted": 40}  # to keep the test quick


def values(name, declared):
    """Mostly from the slider's range, and otherwise from all that is allowed."""
    ranges = [each for each in (declared.meta.slider, declared.meta.slider, declared.meta.within) if each]
    numbers = st.one_of([st.floats(*each) for each in ranges])
    vectors = st.tuples(numbers, numbers, numbers)
    if declared.section:
        return tables(declared.section) if declared.kind == "table" else st.lists(tables(declared.section), max_size=2)
    if declared.kind == "named":
        own = tables(Species).map(lambda table: {"count": 9} | table)
        return st.dictionaries(st.sampled_from(["terns", "gulls"]), own | st.none(), max_size=2)
    if name == "follow":
        return st.sampled_from(["", "car#Car"])
    if declared.kind in ("names", "text") and name != "file":
        names = st.sampled_from(["flock", "all", "terns", "predators"])
        return st.lists(names, max_size=2) if declared.kind == "names" else names
    if declared.kind == "whole":
        low, high = declared.meta.within
        return st.integers(low, min(high, MAX_VALUES.get(name, high)))
    if declared is declarations(Curve)["file"]:
        return st.just("")
    if name == "file":
        return st.sampled_from(["", "", "", "sample"])
    if declared.choices:
        return st.sampled_from(declared.choices)
    return {"switch": st.booleans(), "number": numbers, "vector": vectors, "points": st.lists(vectors, max_size=3)}[
        declared.kind
    ]


def tables(section):
    chosen = {name: each for name, each in declarations(section).items() if name not in LEFT_OUT}
    paths = {"path": st.sampled_from(["tower", "car", "square"])} if section is MeshSettings else {}
    return st.fixed_dictionaries(paths, optional={name: values(name, each) for name, each in chosen.items()})


@contextmanager
def unless_refused():
    try:
        yield
    except Flock3DError as error:
        if "must" not in str(error):  # only values that do not go together may be refused
            raise


def set_what_is_allowed(sim, changes):
    for table, value in changes.items():
        with unless_refused():
            sim.set({table: value})


def check_step(before, after):
    scene, dt = before.scene, after.time - before.time
    for (old, limits), (new, _) in zip(before.groups, after.groups, strict=True):
        caught = [each.victim for each in after.attacks if each.caught]
        old = old.subset(np.flatnonzero(~np.isin(old.ids, caught)))
        assert all(np.isfinite(array).all() for array in arrays_of(new))
        half = np.array(scene.world.size) / 2
        assert (np.abs(new.positions - half * (0, 1, 0)) <= half).all() or scene.world.boundary == "open"
        if scene.world.flat:
            assert (abs(new.positions[:, 1] - half[1]) <= 1e-6 * half[1]).all()
            assert not new.velocities[:, 1].any()
        assert (after.world.solids.clearance(new.positions.T) >= 0).all() or no_room(after)
        assert (
            not any(prop.intersects(old.positions.T, new.positions.T).any() for prop in after.world.avoided_props)
            or after.world.box.wraps
        )
        assert (abs(norm(new.ups) - 1) <= 1e-3).all()  # pytest.approx would loop over the birds in Python
        assert (abs(np.sum(new.ups * new.headings, axis=1)) <= 1e-3).all()
        if limits.is_particle:
            continue
        wind = np.array(limits.aerodynamics.wind) * (limits.flight == "aerodynamic") * (1, not scene.world.flat, 1)
        through_air, gust = new.velocities - np.outer(new.states == State.FLYING, wind), norm(wind)
        speeds, flying = norm(through_air), (old.states == State.FLYING) & (new.states == State.FLYING)
        # A perch is handed out after the move, so a bird that has just got one may still have flown in the wind.
        got_a_perch = (old.states == State.FLYING) & (new.states == State.LANDING)
        speeds = np.where(got_a_perch, np.minimum(speeds, norm(new.velocities - wind)), speeds)
        assert (speeds <= limits.max_speed * 1.0001 + 1e-6 * gust).all()
        assert (speeds[new.states == State.FLYING] >= limits.min_speed * 0.9999 - 1e-9 - 1e-6 * gust).all()
        rounding, moves = (
            3 * np.spacing(np.abs(new.positions).max(initial=0)),
            new.positions.astype(float) - old.positions,
        )
        if scene.world.boundary == "wrap":
            rounding, moves = 3 * np.spacing(np.float32(2 * half.max())), moves - 2 * half * np.rint(moves / (2 * half))
        may_be_pushed = after.world.avoided_animated_props
        assert may_be_pushed or (norm(moves) <= (limits.max_speed + gust) * dt * 1.0001 + rounding).all()
        assert (degrees_between(old.headings, new.headings)[flying] <= limits.max_turn_rate * dt * 1.001 + 1e-3).all()
        assert (degrees_between(new.headings, through_air)[flying & (speeds > 1e-6 + 0.01 * gust)] < 0.01).all()
    seats = np.vstack([birds.positions[birds.states == State.PERCHED] for birds in after.species.values()])
    assert len(np.unique(seats, axis=0)) == len(seats)
    ids = np.concatenate([birds.ids for birds in after.species.values()])
    assert len(set(ids)) == len(ids)


def no_room(frame):
    """Whether the solids fill the box, as far as its corners show."""
    corners = np.where(np.arange(8) & np.array([[1], [2], [4]]), frame.world.box.high, frame.world.box.low)
    return (frame.world.solids.clearance(corners) < 0).all()


def check_flight(sim, steps, every=1):
    for _ in range(steps):
        try:
            sim.step(every - 1)
            before = sim.frame
            sim.step()
        except Flock3DError as error:  # nothing bounds a particle's speed
            if "diverged" not in str(error):
                raise
            return
        check_step(before, sim.frame)


@settings(max_examples=50, phases=UNSHRUNK)
@given(opening=tables(Scene), later=tables(Scene))
def test_the_invariants_hold_for_any_settings_and_any_change(opening, later):
    sim = start({"flock.count": 20, "predators.count": 1})
    set_what_is_allowed(sim, opening)
    with unless_refused():
        sim.reset()
    check_flight(sim, 12)
    set_what_is_allowed(sim, later)
    check_flight(sim, 12)
    sim.set("engine", "numpy")
    check_flight(sim, 1)


@pytest.mark.parametrize("engine", ["numba", GPU])
@settings(max_examples=6, phases=UNSHRUNK)
@given(changes=tables(Scene))
def test_the_invariants_hold_when_anything_changes_under_a_landing_flock(engine, changes):
    sim = start(
        {"engine": engine, "flock.count": 30, "perching.stop_mode": True, "perching.radius": 15, "dt": 0.05}, "pole"
    )
    check_flight(sim, 30, every=2)
    assert perched(sim.frame).any()
    set_what_is_allowed(sim, changes)
    check_flight(sim, 30)


@pytest.mark.parametrize("name", bundled_scenes())
def test_a_bundled_scene_hardly_ever_needs_the_safety_net(name):
    sim = start({"flock.count": min(flock3d.load_scene(name).flock.count, 700)}, name)
    check_flight(sim, 60, every=10)
    sim.set("perching.stop_mode", not sim.scene.perching.stop_mode)
    check_flight(sim, 60, every=10)
    world = sim.frame.world
    brushes = 2e-4 * 1200 * len(sim.frame.birds) * bool(world.trees or world.props)  # of a bough or a ledge, in a crowd
    assert corrections(sim) <= brushes or sim.scene.avoidance.method == "field", "only the field is meant to fail"


@pytest.mark.gpu
@pytest.mark.parametrize("name", bundled_scenes())
def test_a_bundled_scene_flies_on_the_gpu_engine(name):
    sim = start({"engine": "gpu", "flock.count": min(flock3d.load_scene(name).flock.count, 200)}, name)
    check_flight(sim, 10, every=3)
    assert sim._run.population.table.device


def test_acceleration_stays_within_the_budget():
    sim = start(
        {
            "flock.count": 100,
            "flock.max_acceleration": 20,
            "separation.weight": 10,
            "flock.noise": 10,
            "flock.realism": 0,
        }
    )
    velocities = np.array([frame.birds.velocities for frame in frames(sim, 3)])
    assert 19 < (norm(np.diff(velocities, axis=0)) / sim.scene.dt).max() < 20.3
