"""A soak test and a monkey test. `scripts/test --long tests/app/test_endurance.py -rP` runs them at full length."""

import gc
import itertools
import random
from pathlib import Path

import numpy as np
import psutil
from imgui_bundle import ImVec2

from flock3d import Scene, State
from flock3d.app.editing.undo_policy import LOOKING_KEYS
from flock3d.app.running.memory import trim_heap
from flock3d.core.lookup import all_settings
from flock3d.scene.files.storage import bundled_scenes
from flock3d.scene.keys import differences
from tests.app.spy import GlObjects, point_in
from tests.gltf_files import square
from tests.sim.test_invariants import check_step

MAX_VALUES = {"count": 60, "perches": 60, "wanted": 40, "selected": 80}  # to keep it quick
TEXTS = {
    "path": ["songbird", "pigeon", "sphere", "kite.gltf", "gone.obj"],
    "file": ["", "", "", "words.txt"],
    "image": [""],
    "mesh": ["", "", "kite.gltf"],
}
NOT_LIVE = ("format", "events", "tracks", "behaviors", "lesson")
SETTINGS = {
    key: each for key, each in all_settings(Scene).items() if each.kind != "table" and not key.startswith(NOT_LIVE)
}
KEYS = "p space n shift+n r s m b f h c i o a w Up Left Tab Tab Escape 5 Return BackSpace Delete Next Prior"
# Every lap starts and ends with these, so that each needs the same meshes.
LAVISH = {"compare.enabled": True, "look": {"quality": "high", "color_by": "speed"}}
CHORDS = "ctrl+z ctrl+z ctrl+shift+z ctrl+f ctrl+o"


def any_value(rng, key, declared):
    """A random value: mostly from the slider's range, and otherwise from the whole allowed range."""
    name, meta = key.rpartition(".")[2], declared.meta
    low, high = (meta.slider if rng.random() < 0.85 else None) or meta.within or (0, 0)
    points = [[rng.uniform(low, high) for _ in range(3)] for _ in range(3)]
    choices = {
        "switch": [True, False],
        "whole": [rng.randint(int(low), int(min(high, MAX_VALUES.get(name, high))))],
        "number": points[0],
        "pair": [[], points[0][:2]],
        "vector": points,
        "points": [[], points],
        "choice": declared.choices,
        "text": TEXTS.get(name, ["words"]),
        "names": [[], ["all"], ["flock"], ["terns"]],
        "ids": [[], [0, 3], [10**6], ["terns"]],
        "named": [
            {"terns": None},
            {"terns": {"count": 9, "joins": ["flock"]}},
            {"skuas": {"count": 2, "hunts": ["all"]}},
        ],
        "tables": [[{}], [{}, {}]],
        "changes": [{}, {"flock.count": 7}, {"world.boundary": "wrap", "predators.count": 2}],
    }
    return rng.choice(choices[declared.kind])


def megabytes_in_use():
    gc.collect()
    trim_heap()
    return psutil.Process().memory_info().rss / 1e6


def check_perches(run):
    perches, states = (run.population.table[name][run.population.table.by_rank] for name in ("perch", "state"))
    claims = perches[perches >= 0]
    assert np.array_equal(perches >= 0, np.isin(states, [State.LANDING, State.PERCHED])), "a perch has leaked"
    assert len(set(claims)) == len(claims)
    assert claims.max(initial=-1) < len(run.world.perches)


def seat_some_birds(session):
    """Step until a bird has perched, which a short soak would not last long enough for."""
    session.change({"perching.stop_mode": True})
    for _ in range(60):
        session.runner.step(20)
        if (session.runner.latest.birds.states == State.PERCHED).any():
            return


def test_a_soak_of_changes_to_every_setting_breaks_nothing_and_leaks_nothing(user, request, monkeypatch):
    laps, steps = (12, 1 + round(150 * 60 / len(SETTINGS))) if request.config.getoption("--long") else (2, 2)
    seed = request.config.getoption("--seed")
    session = user.session
    gl_objects = GlObjects(monkeypatch.setattr)
    marks = []
    seated = 0
    Path("kite.gltf").write_text(square())
    Path("words.txt").write_text("Some words, to fly")
    session.runner.paused = True
    user.looking = True
    user.io.display_size = ImVec2(420, 200)
    seat_some_birds(session)
    for lap in range(laps):
        # The second half repeats the first, whose formulas and models are by then cached: what still grows, leaks.
        rng = random.Random(seed * 100 + lap % (laps // 2))
        session.change({"perching.stop_mode": True, **LAVISH})
        for index, key in enumerate(rng.sample(list(SETTINGS), len(SETTINGS))):
            session.change({key: any_value(rng, key, SETTINGS[key])})
            session.runner.step(steps - 1)
            before = session.runner.latest
            session.runner.step()
            check_step(before, session.runner.latest)
            check_perches(session.runner.timeline._run)
            session.change({"engine": "numba"})  # the others are slow, and have tests of their own
            seated += (before.birds.states == State.PERCHED).any()
            user.wait(laps > 3 or index % 12 == 0)
        session.change(differences(session.scene, session.opened_scene))
        session.change(LAVISH)
        session.runner.step()
        user.wait(4)
        marks.append((session.runner.frame.time / 60, megabytes_in_use(), gl_objects.count()))
        print(f"lap {lap}: {marks[-1][0]:.1f} simulated minutes, {marks[-1][1]:.0f} MB, {marks[-1][2]} GL objects")
    (_, memory, objects), (_, last_memory, last_objects) = marks[laps // 2 - 1], marks[-1]
    assert last_objects <= objects + 12, "two cached pictures may come and go"
    assert last_memory < memory + 60
    assert seated, "no change met a perched bird"


def test_a_monkey_cannot_break_the_real_window_and_all_that_it_does_can_be_undone(desktop, request):
    rng = random.Random(request.config.getoption("--seed"))
    acts = 1500 if request.config.getoption("--long") else 40

    def click(label):
        place = desktop.settle(2)["places"].get(label)
        if place:
            desktop.xdotool("mousemove", *point_in(place), "sleep", 0.05, "click", 1)

    def anywhere(left, right):
        return ("mousemove", rng.randint(left, right), rng.randint(5, 685), "sleep", 0.02)

    def switch_scene():
        desktop.do("key", "--repeat", 3, "--delay", 100, "Escape")  # out of any field, list and dialog
        if "scenes" not in desktop.settle(2)["places"]:
            desktop.do("key", "Tab")
        click("scenes")
        desktop.do("mousemove", 640, 360, "click", "--repeat", rng.choice([1, 9]), "--delay", 5, 5)  # scrolls it
        places = desktop.settle(2)["places"]
        light = [name for name in bundled_scenes() if name not in ("meadow", "murmuration", "dusk")]
        click(rng.choice([name for name in light if 40 < point_in(places.get(name, [0] * 4))[1] < 660] or [""]))

    def resize():
        for size in (rng.choice([(1, 1), (2, 700), (900, 3), (40, 40), (1500, 950)]), (1280, 720)):
            desktop.xdotool("windowsize", desktop.window, *size)
            desktop.settle(2)

    def drag():
        button = rng.choice([1, 1, 2, 3])
        desktop.xdotool(*anywhere(5, 1275), "mousedown", button, *anywhere(5, 1275), "mouseup", button)

    def use_a_control():
        """Click any visible control except Up, so that the file browser stays within the temporary folder."""
        places = desktop.settle(2)["places"]
        labels = [label for label, place in places.items() if place[3] < 720 and label != "Up"]
        if labels:
            x, y = point_in(places[rng.choice(sorted(labels))], rng.uniform(0.05, 0.7))
            desktop.xdotool("mousemove", x, y, "sleep", 0.05, "click", 1)

    def place_and_drag():
        desktop.xdotool("key", "Escape")
        click("World##tab")
        click(rng.choice(["Tree", "Obstacle", "Predator"]))
        desktop.do(*anywhere(330, 1275), "click", 1)
        desktop.xdotool("mousedown", 1, *anywhere(330, 1275), "mouseup", 1)

    weights = {
        use_a_control: 7,
        place_and_drag: 1,
        lambda: desktop.xdotool("key", rng.choice(CHORDS.split())): 2,
        lambda: desktop.xdotool(*anywhere(10, 310), "click", 1): 3,
        lambda: desktop.xdotool(*anywhere(330, 1275), "click", rng.choice([1, 4, 5])): 2,
        lambda: desktop.xdotool(*anywhere(10, 310), "click", "--repeat", 3, "--delay", 5, rng.choice([4, 5])): 2,
        lambda: desktop.xdotool("key", rng.choice(KEYS.split())): 6,
        drag: 2,
        switch_scene: 1,
        resize: 1,
    }
    opened = desktop.settle()["scene"]
    desktop.do("key", "b")
    first = desktop.do("key", "b")
    scenes = {first["scene"]["description"]}
    for count, act in enumerate(
        itertools.chain([place_and_drag, switch_scene, resize], rng.choices(list(weights), weights.values(), k=acts))
    ):
        act()
        state = desktop.settle(1)
        scenes.add(state["scene"]["description"])
        assert state["finite"]
        assert state["gl_objects"] < first["gl_objects"] + 80, "more than the models and cached pictures of two sides"
        if count % 150 == 0:
            memory = psutil.Process(desktop.process.pid).memory_info().rss / 1e6
            print(f"act {count}: {memory:.0f} MB, {state['gl_objects']} GL objects, {len(scenes)} scenes")
    assert len(scenes) > 1 + acts // 150
    for _ in range(3):
        state = desktop.do("key", "Escape")
    while state["undoable"]:
        steps, state = state["undoable"], desktop.do("key", "--repeat", 8, "--delay", 30, "ctrl+z")
        assert state["undoable"] < steps
    for key in LOOKING_KEYS:
        table, name = key.split(".")
        for scene in (state["scene"], opened):
            scene[table].pop(name, None)
    assert state["scene"] == opened
    assert "Traceback" not in desktop.stderr()
