import re
import sys
from pathlib import Path

import pytest

import flock3d
from flock3d.app import other_programs
from flock3d.behaviors import plugins, registry
from flock3d.behaviors.plugins import load_plugin
from tests.helpers import fly, start

RULE = "import flock3d\nopen('ran', 'w')\n@flock3d.behavior\ndef rise(bird):\n    return flock3d.vec(0, 1, 0)\n"


@pytest.fixture(autouse=True)
def launched(monkeypatch):
    """The commands that were started."""
    commands = []
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(other_programs.subprocess, "Popen", lambda command, **_: commands.append(command))
    monkeypatch.setattr(other_programs.shutil, "which", {"kate": "/usr/bin/kate"}.get)
    return commands


def test_new_rule_writes_an_example_opens_it_switches_it_on_and_follows_its_edits(user, launched, saved):
    Path("my_rule.py").write_text("mine")
    user.click("+ New rule")
    path = Path("my_rule_2.py").absolute()
    assert (launched, Path("my_rule.py").read_text()) == ([["/usr/bin/kate", path]], "mine")
    heights = fly(start({"behaviors.my_rule_2": {}, "flock.count": 40}), 10).birds.positions[:, 1]
    assert heights == pytest.approx(6, abs=4)

    user.session.change({"look.selected": 0})
    example = path.read_text()
    hints = re.findall(r"# push = .*", example)
    assert len(hints) == 3
    for hint in hints:
        assert not saved(path.name, example.replace(hint, hint[2:])).is_error
        assert "my rule 2" in [each.name for each in user.session.runner.frame.steering.contributions]


@pytest.mark.parametrize(("platform", "program"), [("win32", "notepad.exe"), ("darwin", "/usr/bin/open -t")])
def test_the_editor_is_never_the_files_default_action(monkeypatch, launched, platform, program):
    monkeypatch.setattr(other_programs, "sys", type("Sys", (), {"platform": platform}))
    monkeypatch.setenv("SYSTEMROOT", "/Windows")
    assert other_programs.open_in_text_editor(Path("a.py"))
    ((*command, _),) = launched
    assert " ".join(command).endswith(program)


def test_with_no_editor_it_says_where_the_file_is(user, monkeypatch):
    monkeypatch.setattr(other_programs.shutil, "which", lambda _: None)
    user.click("+ New rule")
    assert "my_rule.py is ready to open in a text editor" in user.session.notifications.current.text


def test_an_opened_program_runs_only_once_the_user_has_been_told_and_agrees(user):
    user.drop({"rules.py": RULE})
    assert "is a program" in user.session.notifications.current.text
    assert not Path("ran").exists()
    user.click("Load it")
    assert user.scene.get("behaviors.rise.enabled")


def test_a_scene_that_was_saved_with_a_rule_offers_to_load_it_on_another_day(user, monkeypatch):
    before = registry.registered()
    user.drop({"rules.py": RULE})
    user.click("Load it")
    user.viewer.file_actions.saver.save("mine")
    user.viewer.file_actions.open("boids")
    user.wait()
    registry.restore(before)
    monkeypatch.setattr(plugins, "_loaded", {})
    Path("ran").unlink()

    user.viewer.file_actions.open("mine.toml")
    user.wait()
    assert "rules.py, which is a program" in user.session.notifications.current.text
    assert not Path("ran").exists()
    user.click("Load it")
    assert (user.session.name, user.scene.get("behaviors.rise.enabled")) == ("mine.toml", True)


@pytest.mark.parametrize("named", ["../rules.py", "{folder}/rules.py", "missing.py"])
def test_a_scene_cannot_offer_a_program_from_another_folder(user, in_empty_folder, monkeypatch, named):
    Path("rules.py").write_text(RULE)
    Path("class").mkdir()
    monkeypatch.chdir("class")
    user.drop({"a.toml": f"behaviors.rise = {{}}\nprovenance.plugins.'{named.format(folder=in_empty_folder)}' = ''"})
    assert (user.session.notifications.current.is_error, "Load it" in user.places) == (True, False)


@pytest.mark.parametrize(
    ("right", "wrong", "meant"),
    [
        ("flock3d.behavior", "flock3d.behaviour", "behavior"),
        ("import flock3d\n", "from flock3d import behaviour\n", "behavior"),
        ("flock3d.vec(0, 1, 0)", "bird.neighbours(radius=3).count", "neighbors"),
        ("flock3d.vec(0, 1, 0)", "bird.velocty", "velocity"),
        ("flock3d.behavior", "flock3d.behavior(colour='red')", "color"),
    ],
)
@pytest.mark.usefixtures("in_empty_folder")
def test_a_british_spelling_or_a_slip_gets_did_you_mean(right, wrong, meant):
    Path("rules.py").write_text(RULE.replace(right, wrong))
    with pytest.raises(flock3d.Flock3DError, match=f"did you mean '{meant}'"):  # noqa: PT012
        load_plugin(Path("rules.py"))
        start({"behaviors.rise": {}, "flock.count": 3}).step()
