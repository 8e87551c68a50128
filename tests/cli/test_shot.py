"""The table `shot`: the defaults that it gives, and frames in place of times."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pxr import Usd

from flock3d import Flock3DError, Simulation, load_scene
from flock3d.cli.options.timing import TimingOptions
from flock3d.graphics.camera_modes import wanted_camera
from flock3d.io.tracks.opening import open_scene
from flock3d.io.tracks.player import Replay
from flock3d.scene.files.storage import with_overrides
from flock3d.sim.sampling import film_times, frames_at
from flock3d.sim.timeline import Timeline
from tests.helpers import bits, fly, start

pytestmark = pytest.mark.usefixtures("in_empty_folder")

SHOT = {"shot": {"start": 0.5, "fps": 24, "frames": 12}, "flock.count": 3}
TURN = {"set": {"goal.weight": 4}}
SCENE_FILE = """
shot = { start = 0.5, fps = 24, frames = 12 }
flock.count = 3
events = [{ frame = 7, set = { goal.weight = 4 } }]
"""


def test_the_shot_gives_the_defaults_of_run_and_flags_choose_other_frames_of_the_same_flight(flock3d):
    Path("shot.toml").write_text(SCENE_FILE)
    flock3d("run shot.toml -o shot.csv")
    flock3d("run shot.toml --start 0.75 --seconds 0.25 --fps 4 -o part.csv")
    whole, part = pd.read_csv("shot.csv"), pd.read_csv("part.csv")
    assert whole["t"].unique() == pytest.approx(0.5 + np.arange(13) / 24, abs=1 / 119)
    assert part.equals(whole[whole["t"].isin([0.75, 1])].reset_index(drop=True))


@pytest.mark.parametrize("source", ["shot.toml", "shot.npz"])
def test_a_scene_and_its_tracks_are_written_as_the_same_frames(flock3d, source):
    Path("shot.toml").write_text(SCENE_FILE.replace("24", "23.976"))
    flock3d("run shot.toml -o shot.npz")
    assert "tracks end" not in flock3d(f"run {source} --alone -o shot.usda")
    stage = Usd.Stage.Open("shot.usda")
    assert (stage.GetStartTimeCode(), stage.GetEndTimeCode(), stage.GetFramesPerSecond()) == (1, 12, 23.976)


def test_a_preview_lasts_as_long_as_the_shot_and_a_single_picture_is_its_last_frame():
    scene = load_scene("boids", SHOT)
    preview = TimingOptions().resolve(scene, fps=6)
    assert (preview.start, preview.seconds, preview.still) == pytest.approx((0.5, 0.5, 0.5 + 11 / 24))
    assert TimingOptions(seconds=2).resolve(scene, fps=24).still == 2.5


@pytest.mark.parametrize("fps", [23.976, 24, 25, 30, 48, 50, 59.94])
def test_an_event_is_first_seen_in_its_frame(fps):
    events = [{"frame": frame, "set": {"look.trails": frame / 100}} for frame in range(1, 26)]
    sim = start({"shot": {"start": 0.11, "fps": fps}, "flock.count": 1, "events": events})
    seen = [frame.scene.look.trails for frame in frames_at(sim, film_times(0.11, 25 / fps, fps))]
    assert seen == [event["set"]["look.trails"] for event in events]


def test_a_take_keeps_its_frames_so_that_a_new_start_moves_them():
    sim = start(SHOT | {"events": [{"frame": 7, **TURN}]})
    assert bits(fly(sim, 1)) == bits(fly(start(SHOT | {"events": [{"time": 0.75, **TURN}]}), 1))
    sim.save("take.toml")
    moved = start({"shot.start": 0.25}, "take.toml")
    assert bits(fly(moved, 1)) == bits(fly(start(SHOT | {"events": [{"time": 0.5, **TURN}]}), 1))


def test_the_events_of_tracks_stay_where_they_happened_when_the_shot_is_moved(flock3d):
    Path("shot.toml").write_text(SCENE_FILE)
    flock3d("run shot.toml -o shot.npz")
    changes = {"shot.start": 0.7}
    replay = Replay(with_overrides(open_scene("shot.npz", changes=changes), changes))
    assert [replay.frame_at(time).scene.goal.weight for time in (0.2, 0.25)] == [0, 4]


def test_keyframes_and_a_camera_file_follow_the_shot():
    keyframes = [{"frame": 1, "yaw": 0}, {"frame": 13, "yaw": 40}, {"time": 2, "yaw": 60}]
    frame = start(SHOT | {"camera.keyframes": keyframes}).frame
    assert [wanted_camera(replace(frame, time=time), 1).yaw for time in (0.5, 1, 2)] == pytest.approx([0, 40, 60])
    assert frame.scene.camera_starts_at == 0.5
    assert load_scene("boids", SHOT | {"camera.starts_at": 0}).camera_starts_at == 0


def test_a_cue_that_is_moved_into_the_past_keeps_to_frames():
    timeline = Timeline(load_scene("boids", SHOT | {"events": [{"frame": 12, **TURN}]}))
    timeline.step(45)
    timeline.edit_cue(0, {"frame": 2})
    assert (timeline.cues[0].frame, timeline.cues[0].time) == (8, None)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (SHOT | {"events": [{"frame": 2, "time": 1}]}, "events.0: it has both a time and a frame"),
        (SHOT | {"events": [{"frame": -12}]}, "events.0: frame -12 is before the flight begins, at frame -11"),
        (SHOT | {"camera.keyframes": [{"frame": -12}]}, "camera.keyframes.0: frame -12 is before"),
        ({"events": [{"frame": 2}]}, "frame 2 needs a frame rate; set shot.fps"),
        (SHOT | {"events": [{"frame": 2, "set": {"shot.start": 1}}]}, "event at frame 2: the shot cannot be changed"),
    ],
)
def test_a_moment_that_is_unclear_is_refused(changes, message):
    with pytest.raises(Flock3DError, match=message):
        load_scene("boids", changes)


def test_a_run_records_at_the_shots_rate_and_cannot_change_it():
    sim = Simulation(load_scene("boids", SHOT | {"shot.fps": 10}))
    assert sim.record(1).to_pandas()["t"].nunique() == 11
    with pytest.raises(Flock3DError, match="the shot cannot be changed during a run"):
        sim.set("shot.fps", 30)
