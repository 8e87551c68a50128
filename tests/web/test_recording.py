"""Recordings: what the page decodes against what was flown, and a recording's page."""

import base64
import gzip
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import flock3d
from flock3d import Flock3DError
from flock3d.sim.frame import Span
from flock3d.web import recording, segments
from flock3d.web.payload import pack
from flock3d.web.recording import Recorder
from tests.helpers import replay_with_a_blank, start
from tests.web.pages import HOSTILE, button, positions, started

DECODE = """async ([text, steps]) => {
    const { Recording } = await import("flock3d/playing/recording.js");
    const played = new Recording(await (await import("flock3d/payload.js")).unpack(text));
    const frames = steps.map((step) => (played.seek(step), played.frames()));
    const orText = (number) => (Number.isFinite(number) ? number : String(number));
    return JSON.stringify(frames, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value, orText) : value));
}"""


def recorded(sim, seconds):
    return Recorder(sim, Span(0, seconds)).content(list(sim.scene.all_species), lambda _: None)


def turnover(bird):
    bird.set(age=bird.age + bird.dt, number=bird.id * 3)
    bird.spawn(bird.random() < 0.02)
    bird.remove(bird.random() < 0.02)


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("boids", {"flock.count": 20, "world.boundary": "wrap", "world.size": [12, 12, 12], "behaviors.turnover": {}}),
        ("pole", {"flock.count": 8, "perching.stop_mode": True, "compare.enabled": True, "dt": 0.1}),
    ],
)
def test_every_frame_decodes_in_any_order_to_the_birds_that_flew(bare_page, monkeypatch, name, changes):
    monkeypatch.setattr(segments, "MAX_FRAMES", 50)
    flock3d.behavior(state={"age": 0.0, "number": 0})(turnover)
    sim = start(changes, name)
    frames = [sim.frame]
    for _ in range(120):
        sim.step()
        frames.append(sim.frame)
    steps = np.random.default_rng(1).permutation(len(frames)).tolist()
    content = recorded(start(changes, name), frames[-1].time)
    decoded = json.loads(bare_page.evaluate(DECODE, [pack(content), steps]))

    misses = {name: [] for name in ("positions", "headings", "ups", "velocities", "wing_phases")}
    for step, sides in zip(steps, decoded, strict=True):
        for side, frame in zip(sides, filter(None, [frames[step], frames[step].second]), strict=True):
            found, birds = side["species"][0], frame.birds
            assert side["time"] == pytest.approx(frame.time)
            assert (found["ids"], found["states"]) == (birds.ids.tolist(), birds.states.tolist())
            for key, collected in misses.items():
                true = getattr(birds, key).reshape(len(birds), -1)
                error = np.reshape(found[key.replace("_p", "P")], true.shape) - true
                collected.extend(np.linalg.norm(error, axis=1))
            if birds.channels:
                assert found["channels"]["number"] == birds.channels["number"].tolist()
                assert found["channels"]["age"] == pytest.approx(birds.channels["age"], abs=0.003)
    assert max(misses["positions"]) <= 0.02
    assert max(misses["wing_phases"]) < 0.16
    assert np.quantile(misses["headings"], 0.9) < 0.12
    assert np.quantile(misses["ups"], 0.9) < 0.15
    assert np.quantile(misses["velocities"], 0.9) < 1
    last = frames[-1].birds
    assert (last.states == 2).any() if name == "pole" else last.ids.max() > 40


def extremes(bird):
    unseen = bird.id % 2 == 0
    bird.set(
        nearest=np.where(unseen, np.inf, bird.time),
        rank_seen=np.where(unseen, -np.inf, bird.id),
        huge=1e30 * bird.id,
        far=flock3d.vec(np.inf, bird.time, -1),
    )


def test_a_recording_keeps_state_that_is_infinite_or_huge(bare_page):
    flock3d.behavior(state={"nearest": np.inf, "rank_seen": 0.0, "huge": 0.0, "far": (0, 0, 0)})(extremes)
    sim = start({"flock.count": 4, "behaviors.extremes": {}})
    content = recorded(sim, 0.5)
    ((side,),) = json.loads(bare_page.evaluate(DECODE, [pack(content), [content["length"] - 1]]))
    for name, values in sim.frame.birds.channels.items():
        found = np.array(side["species"][0]["channels"][name], float)
        np.testing.assert_allclose(found, values.ravel(), rtol=0.004, atol=0.002)


def test_a_recording_keeps_the_blanks_in_a_column_of_tracks(bare_page, tmp_path):
    replay = replay_with_a_blank(tmp_path)
    ((side,),) = json.loads(bare_page.evaluate(DECODE, [pack(recorded(replay, 0.1)), [0]]))
    np.testing.assert_allclose(np.array(side["species"][0]["channels"]["hunger"], float), [np.nan, 0.5], atol=0.001)


def test_a_murmuration_takes_under_4_mb_for_15000_birds_and_10_seconds(monkeypatch):
    monkeypatch.setattr(segments, "LARGE_FLOCK", 1000)  # it is scaled up from so many
    content = recorded(start({"flock.count": 1000}, "murmuration"), 10)
    assert 15 * len(pack({"segments": content["segments"]})) < 4e6


def test_a_recording_that_is_too_large_is_refused_before_it_is_flown_or_as_soon_as_it_grows(monkeypatch):
    sim = start()
    with pytest.raises(Flock3DError, match=r"400 birds in 75,001 frames is too large.* at most 1249\.9 seconds"):
        Recorder(sim, Span(0, 1250))
    assert sim.frame.time == 0
    monkeypatch.setattr(recording, "MAX_SAMPLES", 2000)
    growing = start({"flock.count": 10, "events": [{"time": 0.1, "set": {"flock.count": 400}}]})
    with pytest.raises(Flock3DError, match="too large"):
        recorded(growing, 2)
    assert growing.frame.time < 0.25


@pytest.mark.usefixtures("gl")
def test_tracks_play_with_their_names_and_gaps_on_a_timeline(flock3d, open_page, in_empty_folder):
    times = np.arange(121) / 30
    rows = [
        (name, time, 3 * np.cos(time + n), 1 + n, 3 * np.sin(time + n))
        for n, name in enumerate([HOSTILE, "b", "c"])
        for time in times
        if not (name == "c" and 1 < time < 3)
    ]
    Path("secret").mkdir()
    pd.DataFrame(rows, columns=["id", "t", "x", "y", "z"]).to_csv("secret/tracks.csv", index=False)
    printed = flock3d(f"page {in_empty_folder}/secret/tracks.csv --set look.quality=low -o tracks.html")
    assert "A recording of 4 s, since it plays tracks." in printed
    text = Path("tracks.html").read_text("utf-8")
    payload = gzip.decompress(base64.b64decode(text.partition('id="payload">')[2].partition("<")[0]))
    assert b"secret" not in payload + text.encode()

    page = started(open_page(in_empty_folder / "tracks.html", size=(360, 500)))
    assert page.evaluate("flock3d.live") is False
    assert page.inner_text("#summary") in printed
    page.evaluate("flock3d.reset()")
    first = positions(page)
    page.get_by_label("Timeline").fill("120")
    assert page.inner_text("#clock") == "2.00 s"
    moves = [(3 * np.cos(2 + n) - 3 * np.cos(n), 0, 3 * np.sin(2 + n) - 3 * np.sin(n)) for n in range(2)]
    np.testing.assert_allclose(positions(page) - first[:2], moves, atol=0.02)
    page.keyboard.press("Shift+N")
    assert page.inner_text("#clock") == "1.98 s"

    page.locator("#picture").press("Enter")
    assert page.inner_text("#card-title").startswith(f"Animal {HOSTILE}, at ")
    speed = page.locator("#plots figure", has_text="mean speed, m/s").locator("b").first
    assert float(speed.inner_text()) == pytest.approx(3, abs=0.02)
    page.keyboard.press("m")
    assert page.is_hidden("#plots")
    refusal = "(() => { try { flock3d.set('seed', 2); } catch (error) { return error.message; } })()"
    assert "is a recording" in page.evaluate(refusal)
    page.get_by_label("Timeline").press("End")
    assert len(positions(page)) == 3
    button(page, "Play").click()
    page.wait_for_function("parseFloat(clock.textContent) < 4")
