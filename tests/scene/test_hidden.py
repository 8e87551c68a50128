"""Which ids `look.hidden` takes, in a flight and in tracks."""

from pathlib import Path

import pytest

from flock3d import Flock3DError, load_scene
from flock3d.cli.options.changes import parse_setting
from flock3d.io.tracks.opening import open_scene
from flock3d.io.tracks.player import Replay
from flock3d.scene.keys import with_changes
from flock3d.web.recording import with_page_ids
from tests.helpers import start

pytestmark = pytest.mark.usefixtures("in_empty_folder")

FEW = {"flock.count": 5, "predators.count": 1, "engine": "numpy"}


def replay(names, hidden):
    rows = [f"{t},{name},{8 * t},5,{z}" for t in range(4) for z, name in enumerate(names)]
    Path("a.csv").write_text("\n".join(["t,id,x,y,z", *rows]))
    return Replay(with_changes(open_scene("a.csv"), {"look.hidden": hidden}))


@pytest.mark.parametrize(
    ("typed", "ids"),
    [("3", (3,)), ("[3, 17]", (3, 17)), ("", ()), ("[]", ()), ("old tom,'7' , \"a, b\"", ("old tom", "7", "a, b"))],
)
def test_ids_are_typed_with_or_without_brackets_and_quotes(typed, ids):
    assert load_scene("boids", dict([parse_setting(f"look.hidden={typed}")])).look.hidden == ids


@pytest.mark.parametrize("wrong", [6, "tom", -1, 1.5, True])
def test_an_id_that_no_bird_can_have_is_refused_at_the_start_in_an_event_and_later(wrong):
    changes = {"look.hidden": [5, wrong]}
    for attempt in (
        lambda: start(FEW | changes),
        lambda: start(FEW | {"events": [{"time": 9, "set": changes}]}),
        lambda: start(FEW).set(changes),
    ):
        with pytest.raises(Flock3DError, match=r"look\.hidden"):
            attempt()


def test_a_command_names_the_ids_that_there_are_and_writes_nothing(flock3d):
    assert "from 0 to 4" in flock3d("run boids --birds 5 --set look.hidden=5 -o a.glb", status=2)
    assert not list(Path().iterdir())


def test_a_bird_that_is_yet_to_come_can_be_hidden():
    sim = start(FEW | {"look.hidden": [7], "events": [{"time": 0.02, "set": {"flock.count": 7}}]})
    sim.step(2)
    assert sim.frame.shows(sim.frame.birds.ids).tolist() == [True] * 6 + [False]


def test_a_take_of_a_flock_that_shrank_below_a_hidden_id_opens_again():
    sim = start(FEW | {"look.hidden": [1, 5]})
    sim.set("flock.count", 2)
    sim.reset()
    sim.save("take.toml")
    assert start(scene="take.toml").scene.look.hidden == (1,)


def test_tracks_keep_a_hidden_bird_and_open_though_another_left_before_them(flock3d):
    Path("a.toml").write_text("flock.count = 5\nlook.hidden = [1, 4]\nevents = [{time = 0.1, set.flock.count = 3}]")
    flock3d("run a.toml --start 0.2 --seconds 0.1 -o a.npz")
    frame = Replay(open_scene("a.npz")).frame
    assert (frame.birds.ids.tolist(), frame.hidden_ids) == ([0, 1, 2], {1})


@pytest.mark.parametrize(
    ("names", "hidden", "in_page"),
    [
        (["ann", "bob", "cy"], ["bob"], 1),
        (["ann", "bob", "cy"], [1], 1),
        (["4", "007", "9"], [7], 7),
        (["4", "007", "9"], ["007"], 7),
        (["1", "10", "a"], ["10"], 1),
        (["4", "20270101001", "20270101002"], [20270101001], 1),
    ],
)
def test_an_animal_in_tracks_is_hidden_by_its_name_or_its_id(names, hidden, in_page):
    player = replay(names, hidden)
    assert player.frame.shows(player.frame.birds.ids).tolist() == [True, False, True]
    assert with_page_ids(player.scene, player.tracks).look.hidden == (in_page,)


@pytest.mark.parametrize(("wrong", "message"), [("dan", "no animal"), (3, "no animal"), (1, "in quotes")])
def test_an_animal_that_tracks_lack_and_an_ambiguous_number_are_refused(wrong, message):
    with pytest.raises(Flock3DError, match=message):
        replay(["1", "10", "a"], [wrong])
