import pytest

from tests.io.tracks.helpers import load_rows

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@pytest.mark.parametrize(
    ("rows", "hint"),
    [
        ("t,id,x,y / 0.0,a,19.0501,47.5501 / 0.5,a,19.0502,47.5502", "--column lon=x"),
        ("time,id,x,y / 0,a,0,0 / 40,a,1,0 / 80,a,2,0", "milliseconds"),
        ("time,id,x,y / 1,a,0,0 / 2,a,1,0 / 3,a,2,0", "--frame-rate"),
        ("frame,id,x,y / " + " / ".join(f"{t},a,{t + 90 * (t == 30)},0" for t in range(60)), "the first to line 32"),
    ],
)
def test_a_glitch_or_a_file_that_seems_to_break_a_convention_gets_a_hint(rows, hint, caplog):
    assert hint in load_rows(rows).report
    assert hint in caplog.text


def test_velocities_in_another_unit_are_not_used():
    assert load_rows("t,id,x_cm,y_cm,vx,vy / 0,a,0,0,50,0 / 1,a,50,0,50,0").measures().mean_speed.mean() == 0.5


def test_a_lost_fix_saved_as_zero_is_pointed_out(play, circling, caplog):
    play(circling, name="clean.csv")
    assert not caplog.text
    play("t,id,x,y\n0,a,500,500\n1,a,510,500\n2,a,0,0\n3,a,530,500")
    assert "2 of 3 moves are faster than 120 m/s, the first to line 4" in caplog.text


def test_tracks_that_seem_to_lie_on_their_side_say_so(play, circling):
    assert [play(circling, up).tracks.seems_z_up for up in (None, "z")] == [True, False]
