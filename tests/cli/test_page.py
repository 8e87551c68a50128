"""`flock3d page` and `flock3d.page`. `tests/web/` opens the pages in a browser."""

from pathlib import Path

import pytest

import flock3d as package
from flock3d import Flock3DError
from flock3d.web import page as web_page

pytestmark = pytest.mark.usefixtures("in_empty_folder")

EASED = "events=[{time=0,over=1,set={alignment.weight=2}},{time=7,set={species.more.count=2}}]"
SMALL = "--birds 5 --set look.stage=plain"


@pytest.mark.usefixtures("gl")
def test_a_scene_that_needs_python_is_recorded_and_the_command_says_why(flock3d):
    printed = flock3d(f"page lesson {SMALL} --set {EASED} --set dt=0.1 -o flock.html")
    assert "A recording of 12 s, since its event at 0 s eases alignment.weight. Its lesson needs a live" in printed
    assert '<body data-kind="recording">' in Path("flock.html").read_text("utf-8")


@pytest.mark.usefixtures("gl")
def test_a_plugins_rule_that_is_not_on_has_its_controls_in_the_page(flock3d, monkeypatch):
    Path("own.py").write_text(
        "import flock3d\n@flock3d.behavior\ndef rise(bird, lift=1.0):\n    return lift * bird.up\n"
    )
    contents = []
    monkeypatch.setattr(web_page, "document", lambda title, content, poster: contents.append(content) or "")
    flock3d(f"page boids {SMALL} --plugin own.py -o flock.html")
    (content,) = contents
    assert content["live"]["values"]["behaviors.rise.enabled"] is False
    assert {"behaviors.rise.enabled", "behaviors.rise.lift"} <= content["controls"].keys()


@pytest.mark.usefixtures("gl")
def test_recorded_tracks_become_a_page_that_saves():
    sim = package.Simulation(package.load_scene("boids", {"flock.count": 5, "look.stage": "plain"}))
    page = package.page(sim.record(0.5), start=0.1)
    page.save("flock.html")
    assert (page.live, page.summary) == (False, "A recording of 0.4 s, since it plays tracks.")
    assert Path("flock.html").read_text("utf-8") == page.html
    assert len(repr(page)) < 100


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o flock.png", "must end in .html"),
        ("-o flock.html --seconds nan", "--seconds nan is not allowed"),
        ("-o flock.html --start -1", "--start -1 is not allowed"),
        ("-o nowhere/flock.html", "nowhere"),
        (f"-o flock.html --set {EASED} --seconds 1e6", "too large for a page"),
    ],
)
def test_a_bad_request_is_refused_and_leaves_the_old_page(flock3d, options, message):
    Path("flock.html").write_text("old")
    assert message in flock3d(f"page boids {options}", status=2)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"flock.html": "old"}


@pytest.mark.parametrize(("source", "keywords"), [(3, {}), ("boids", {"seconds": "4"}), ("boids", {"start": -1})])
def test_the_function_refuses_what_it_cannot_use(source, keywords):
    with pytest.raises(Flock3DError, match=r"needs a scene|is not allowed"):
        package.page(source, **keywords)
