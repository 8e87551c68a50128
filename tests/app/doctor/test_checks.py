import pytest
from PIL import Image

from flock3d import Flock3DError
from flock3d.app.doctor import checks, driver_check
from flock3d.graphics.birds import BirdPass


def test_an_unforeseen_error_is_named_with_its_place(monkeypatch):
    monkeypatch.setattr(checks.metadata, "requires", lambda _: 1 / 0)
    with pytest.raises(SystemExit, match=r"ZeroDivisionError: .*\nin .*test_checks.py, line \d+"):
        checks.report(checks.check_versions)


def test_the_threads_a_step_and_the_encoder_are_reported(monkeypatch):
    monkeypatch.setattr(checks, "TIMED_BIRDS", 50)
    monkeypatch.setenv("FLOCK3D_THREADS", "2")
    report = "\n".join([*checks.check_threads(), *checks.check_step(), *checks.check_films()])
    for finding in ("threads for a step: 2", "50 birds: ", "the same bits", "libx264"):
        assert finding in report


@pytest.fixture
def small_pictures(gl, monkeypatch):
    for name, value in {"SIZE": (320, 180), "WARMUP_FRAMES": 0, "TIMED_FRAMES": 1}.items():
        monkeypatch.setattr(driver_check, name, value)


@pytest.mark.usefixtures("small_pictures")
def test_a_gpu_gets_its_time_at_each_quality_and_what_auto_would_choose(gl, monkeypatch, tmp_path):
    monkeypatch.setitem(gl.info, "GL_RENDERER", "A GPU")
    monkeypatch.setattr("moderngl.Query.elapsed", 1_500_000)
    monkeypatch.setenv(checks.PICTURE_VARIABLE, str(tmp_path / "kept.png"))
    report = list(checks.check_pictures())
    assert report[0].startswith("renderer: A GPU")
    assert report[-6].split()[:3] == ["high", "1.5", "1.5"]
    assert report[-1] == "auto would choose high at rest, and high while orbiting"
    assert Image.open(tmp_path / "kept.png").size == (320, 180)


@pytest.mark.usefixtures("small_pictures")
def test_a_driver_that_draws_no_birds_is_found_out(monkeypatch):
    for name in ("draw", "draw_far"):
        monkeypatch.setattr(BirdPass, name, lambda *_: None)
    with pytest.raises(Flock3DError, match="the birds cover"):
        list(checks.check_pictures())
