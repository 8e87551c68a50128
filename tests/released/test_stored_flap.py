"""Stored files that hold the key `model.flap` open with the `motion` that it stood for."""

import shutil
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from flock3d import Flock3DError, load_scene
from flock3d.behaviors.plugins import load_plugin
from flock3d.io.tracks.opening import open_scene
from flock3d.scene.events.lessons import settings_at
from flock3d.scene.events.schedule import in_firing_order
from flock3d.scene.files.storage import parse_scene, scene_text
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import second_scene

OWNERS = {"flock": "flock", "predators": "predators", "gulls": "species.gulls"}


def motions(scene):
    found = {name: each.model.motion for name, each in scene.all_species.items()}
    return {name: None if motion == "none" else motion for name, motion in found.items()}


def opened(text):
    return parse_scene(text, Path("old.toml")).scene


def test_the_first_releases_models_flap_where_they_did():
    assert motions(load_scene("flight.toml")) == {"flock": "flap", "predators": "flap"}
    assert motions(load_scene("view.toml")) == {"flock": None, "predators": None}


def test_in_the_second_releases_take_each_species_side_and_event_keeps_its_motion():
    shutil.copytree(Path(__file__).parent / "c0f127e", ".", dirs_exist_ok=True)
    load_plugin(Path("rules.py"))
    scene = load_scene("take.toml")
    assert motions(scene) == {"flock": "flap", "gulls": None, "rays": "swim", "predators": None}
    assert motions(second_scene(scene)) == {"flock": None, "gulls": None, "rays": "swim", "predators": None}
    assert motions(with_changes(scene, scene.events[4].set))["predators"] == "flap"
    assert opened(scene_text(scene, Path("old.toml"))) == scene


@pytest.mark.parametrize("name", ["tracks.csv", "sweep.csv.toml"])
def test_the_scene_beside_stored_tracks_or_a_sweep_keeps_its_motion(name):
    shutil.copytree(Path(__file__).parent / "c0f127e", ".", dirs_exist_ok=True)
    load_plugin(Path("rules.py"))
    record = Path(f"{name.removesuffix('.toml')}.toml")
    record.write_text(record.read_text("utf-8").replace("flap = false", "flap = true", 1), "utf-8")
    scene = open_scene(name)
    assert (scene.flock.model.motion, scene.predators.model.motion) == ("flap", None)


def as_released(values):
    """The rule of the releases that had the key: a species inherits each of the two, and `motion` wins."""

    def value(owner, name):
        own = values.get(f"{owner}.model.{name}", [])
        return value("flock", name) if own == [] and owner.startswith("species") else own

    return {name: value(owner, "motion") or (value(owner, "flap") and "flap") or None for name, owner in OWNERS.items()}


CHANGES = st.fixed_dictionaries(
    {},
    optional={f"{owner}.model.flap": st.booleans() for owner in OWNERS.values()}
    | {"species.gulls.model.flap": st.sampled_from([True, False, []])}
    | {f"{owner}.model.motion": st.sampled_from(["flap", "swim", []]) for owner in OWNERS.values()},
)


@settings(max_examples=60)
@given(CHANGES, CHANGES, st.lists(st.tuples(CHANGES, st.none() | CHANGES), max_size=3))
def test_any_mix_of_flap_and_motion_means_what_it_did_on_both_sides_after_every_event(values, compared, later):
    events = [
        {"time": time, "set": changes | ({} if versus is None else {"compare.set": versus})}
        for time, (changes, versus) in enumerate(later)
    ]
    table = {"species.gulls.count": 1, "compare": {"enabled": True, "set": compared}, "events": events[::-1]}
    scene = opened(tomli_w.dumps(table | values))
    for changes, (old, versus) in zip(
        [{}, *(event.set for event in in_firing_order(scene))], [({}, None), *later], strict=True
    ):
        scene, values, compared = with_changes(scene, changes), values | old, compared if versus is None else versus
        assert motions(scene) == as_released(values)
        assert motions(second_scene(scene)) == as_released(values | compared)


def test_a_species_that_was_taken_out_comes_back_without_its_flap():
    scene = opened("""
        species.gulls.model.flap = false
        events = [{ set.species.gulls = [] }, { set = { flock.model.flap = true, species.gulls.count = 2 } }]
    """)
    assert "gulls" in motions(scene)
    for event in scene.events:
        scene = with_changes(scene, event.set)
    assert motions(scene)["gulls"] == "flap"


def test_a_lessons_steps_and_controls_follow():
    scene = opened("""
        species.gulls.model.flap = false
        lesson = [{ set.flock.model.flap = true, control = "flock.model.flap" }, { set = { "flock.model.flap" = 0 } }]
    """)
    steps = [motions(with_changes(scene, settings_at(scene, step))) for step in (0, 1)]
    assert [(each["flock"], each["gulls"]) for each in steps] == [("flap", None), (None, None)]
    assert scene.lesson[0].control == "flock.model.motion"


@pytest.mark.parametrize("owner", OWNERS.values())
def test_a_program_that_sets_flap_is_told_of_motion(flock3d, owner):
    assert f'{owner}.model.motion = "flap"' in flock3d(f"run --set {owner}.model.flap=true -o a.csv", status=2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('flock.model.flap = "often"', "motion"),
        ('events = [{ time = "soon", set.flock.model.flap = true }]', "events.0.time"),
        ("dt = 0\nevents = [{ set.flock.model.flap = true }]", "dt"),
        ("events = [{ set = 3 }]\ncompare.set = 4\nlesson = [5]", "events.0.set"),
    ],
)
def test_a_malformed_scene_is_still_refused_by_its_key(text, cause):
    with pytest.raises(Flock3DError, match=cause):
        opened(text)
