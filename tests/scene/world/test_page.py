import numpy as np
import pytest

from flock3d import Flock3DError, State
from tests.helpers import corrections, degrees_between, fly, norm, perched, start

TEXT = "Déjà vu, ωραία\n\nПтицы  fly"


@pytest.fixture
def notebook(tmp_path):
    def notebook(content, changes=None):
        (tmp_path / "my text.txt").write_bytes(content.encode() if isinstance(content, str) else content)
        return start({"text.file": str(tmp_path / "my text.txt")} | (changes or {}), "notebook")

    return notebook


def lines_on_page(frame):
    """The text as it lies on the page, without its spaces."""
    x, _, z = frame.birds.positions.T
    lines = [np.flatnonzero(z == line) for line in np.unique(z)]
    return ["".join(frame.world.page.letters[letter] for letter in line[np.argsort(x[line])]) for line in lines]


def test_the_characters_lie_in_lines_as_written(notebook):
    frame = notebook(TEXT).frame
    assert lines_on_page(frame) == ["Déjàvu,ωραία", "Птицыfly"]
    assert perched(frame).all()
    assert frame.scene.playback.paused


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("é", "e\u0301").replace(" ", "\xa0"),
        TEXT.replace("fly", "f\xadly\n\n"),
    ],
)
def test_a_text_as_people_save_it_lies_the_same(notebook, content):
    assert np.array_equal(notebook(content).frame.birds.positions, notebook(TEXT).frame.birds.positions)


def test_characters_that_the_font_lacks_are_reported(notebook, caplog):
    assert lines_on_page(notebook("a鳥b").frame) == ["a\ufffdb"]
    assert "鳥 (U+9CE5)" in caplog.text


@pytest.mark.parametrize(
    "content", ["lorem ipsum dolor " * 400, "x" * 3000, "a\n" * 200], ids=["long", "one word", "tall"]
)
def test_a_long_text_shrinks_to_fit_the_page_and_flows_round_the_obstacles(notebook, content):
    frame = notebook(content).frame
    assert "".join(lines_on_page(frame)) == "".join(content.split())
    assert frame.world.is_free(frame.birds.positions.T, 0.01).all()


@pytest.mark.parametrize(
    ("content", "cause"), [(" \n", "0 characters"), ("x" * 20_001, "20,000"), (b"\x89PNG\xff\xfe\x00", "UTF-8")]
)
def test_a_text_that_cannot_fly_is_explained(notebook, content, cause):
    with pytest.raises(Flock3DError, match=cause):
        notebook(content)


def test_a_missing_text_is_refused_and_changes_nothing():
    sim = start(scene="notebook")
    with pytest.raises(Flock3DError, match=r"gone\.txt"):
        sim.set("text.file", "gone.txt")
    sim.reset()
    assert sim.scene.text.file == "sample"


def test_the_letters_set_off_as_boids_and_in_stop_mode_every_one_flies_home():
    sim = start(scene="notebook")
    page = sim.frame
    flying = fly(sim, 12).birds
    assert (flying.states == State.FLYING).all()
    assert np.median(norm(flying.positions - page.birds.positions)) > 10
    sim.set("perching.stop_mode", True)
    home = fly(sim, 14).birds
    assert np.array_equal(home.positions, page.birds.positions)
    assert degrees_between(home.headings, page.birds.headings).max() < 0.1
    assert corrections(sim) == 0


def test_a_new_text_takes_over_the_flock(notebook, tmp_path):
    sim = notebook("abc", {"perching.stop_mode": True})
    (tmp_path / "other.txt").write_text("longer")
    sim.set("text.file", str(tmp_path / "other.txt"))
    assert lines_on_page(fly(sim, 8)) == ["longer"]
