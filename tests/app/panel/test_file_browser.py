from pathlib import Path


def test_the_browser_walks_into_a_folder_and_its_file_becomes_a_recent_one(user):
    Path("class ##1").mkdir()
    Path("class ##1/five %s.toml").write_text("flock.count = 5")
    Path("class ##1/an essay.pdf").write_text("")
    user.press("mod_ctrl", "o", frames=3)
    user.click("entry 0")
    user.wait(30)
    assert "entry 1" not in user.places
    user.click("entry 0")
    user.click("Open##file")
    assert user.scene.flock.count == 5
    user.viewer.file_actions.open("boids")
    user.click("scenes")
    user.click("recent 0")
    assert user.scene.flock.count == 5


def test_a_typed_path_opens_and_typing_it_fires_no_key(user):
    Path("sub").mkdir()
    Path("sub/spin.toml").write_text("flock.count = 5")
    user.press("mod_ctrl", "o", frames=3)
    user.type("sub")
    user.press("enter", frames=3)
    user.type('"spin.toml"')
    assert (user.scene, user.session.runner.paused) == (user.session.opened_scene, False)
    user.press("enter")
    assert user.scene.flock.count == 5
