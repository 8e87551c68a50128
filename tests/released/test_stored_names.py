"""A species named as pandas names a missing value is refused, but what was stored with one still opens."""

from pathlib import Path

import pytest
from pandas._libs.parsers import STR_NA_VALUES

import flock3d
from flock3d.cli import main
from flock3d.scene.files.storage import save_scene
from tests.helpers import start

pytestmark = pytest.mark.usefixtures("in_empty_folder")

CHANGES = {
    "engine": "numpy",
    "description": "NA",
    "flock": {"count": 4, "joins": ["terns"]},
    "species": {"terns": {"count": 3, "hunts": ["gulls"]}, "gulls": {"count": 2}},
    "predators.hunts": ["gulls"],
    "measures.species": "terns",
    "compare.set": {"species.terns.count": 5},
    "events": [{"time": 0.05, "set": {"species.gulls.count": 3, "species.gulls.joins": ["terns"]}}],
    "lesson": [{"text": "Fewer.", "control": "species.terns.count"}],
}


def rename(path, terns, gulls):
    Path(path).write_text(Path(path).read_text("utf-8").replace("terns", terns).replace("gulls", gulls), "utf-8")


@pytest.mark.parametrize("name", sorted(STR_NA_VALUES))
def test_no_species_can_have_a_name_that_pandas_reads_as_missing(name):
    with pytest.raises(flock3d.Flock3DError, match="cannot be named"):
        flock3d.load_scene("boids", {f"species.{name}.count": 3})


def test_a_scene_written_by_hand_is_told_why():
    Path("mine.toml").write_text("[species.NA]\ncount = 3\n")
    with pytest.raises(flock3d.Flock3DError, match="'NA': pandas"):
        flock3d.load_scene("mine.toml")


def test_a_stored_take_opens_with_the_new_name_wherever_it_had_the_old():
    for path, names in (("old.toml", ("NA", "null")), ("new.toml", ("NA_renamed", "null_renamed"))):
        save_scene(flock3d.load_scene("boids", CHANGES), path)
        rename(path, *names)
    assert flock3d.load_scene("old.toml") == flock3d.load_scene("new.toml")


def test_its_birds_start_where_the_second_release_put_them():
    save_scene(flock3d.load_scene("boids", {"engine": "numpy", "flock.count": 1, "species.terns.count": 1}), "old.toml")
    rename("old.toml", "NA", "null")
    (position,) = start(scene="old.toml").frame.species["NA_renamed"].positions
    assert position == pytest.approx([-15.065577, 7.4586306, 16.380812])


def test_stored_tracks_keep_such_a_species_apart():
    save_scene(flock3d.load_scene("boids", CHANGES | {"events": []}), "take.toml")
    with pytest.raises(SystemExit, match="0"):
        main(["run", "take.toml", "--seconds", "0.1", "-o", "t.csv"])
    expected = flock3d.load_tracks("t.csv").measures()
    for path in ("t.csv", "t.csv.toml"):
        rename(path, "None", "nan")
    tracks = flock3d.load_tracks("t.csv")
    assert tracks.measures().equals(expected)
    assert len(tracks.individuals(species="None_renamed")) == 3
