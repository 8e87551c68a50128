import pytest


def test_a_drag_becomes_one_cue_that_eases_comes_again_after_a_restart_and_can_be_edited(user):
    runner, before = user.session.runner, user.scene.cohesion.weight
    user.click("Timed changes")
    user.click("record my changes")
    user.drag(*(user.find("cohesion.weight", across) for across in (0.5, 0.6, 0.9)))
    (cue,) = runner.timeline.all_cues
    user.wait(30)
    assert before < user.scene.cohesion.weight < cue.set["cohesion.weight"]
    user.press("p")
    user.press("r")
    assert (user.scene.cohesion.weight, runner.timeline.cues) == (before, (cue,))
    user.click("smooth##cue 0")
    assert (runner.timeline.cues[0].ease, cue.over) == ("linear", 2)
    for _ in range(3):
        user.press("mod_ctrl", "z")
    assert runner.timeline.all_cues == ()


def test_a_cue_is_dragged_to_another_time_and_deleted(user):
    user.viewer.file_actions.open("landing")
    user.press("p")
    user.click("Timed changes")
    x, y = user.find("cue 0 time")
    user.drag((x, y), (x + 10, y), (x + 60, y))
    assert user.session.runner.timeline.cues[0].time == pytest.approx(4.1, abs=0.15)
    user.click("Delete##cue 0")
    assert user.session.runner.timeline.cues == ()


def test_a_cue_that_gives_a_frame_is_edited_in_frames(user, tmp_path):
    scene = tmp_path / "shot.toml"
    scene.write_text("flock.count = 3\nshot.fps = 24\nevents = [{ frame = 96, set = { goal.weight = 1 } }]")
    user.viewer.file_actions.open(str(scene))
    user.click("Timed changes")
    user.type_into("cue 0 frame", "120")
    assert user.session.runner.timeline.cues[0].when == "frame 120"
