def test_a_search_finds_a_setting_by_its_help_and_it_can_be_changed_there(user):
    user.press("mod_ctrl", "f")
    user.type("Wanders own")
    user.click("flock.noise", across=0.9)
    assert (user.scene.flock.noise > 3, "cohesion.weight" in user.places) == (True, False)
