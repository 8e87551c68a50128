import pytest


@pytest.mark.usefixtures("plain_stage")
def test_tab_hides_the_panel_and_a_plus_enlarges_it(user):
    def panel_width():
        return (user.look()[2].sum(axis=1) < 120).sum()

    usual = panel_width()
    user.press("tab")
    assert panel_width() == 0
    user.press("tab")
    user.click("A+")
    assert panel_width() == pytest.approx(1.15 * usual, abs=8)


def test_a_plus_stays_under_the_pointer(user):
    point = user.find("A+")
    for _ in range(5):
        user.drag(point)
    assert user.viewer.preferences.text_size == pytest.approx(1.15**5)
