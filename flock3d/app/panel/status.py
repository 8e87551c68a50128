"""The panel's grey line of counts, and the timings."""

from imgui_bundle import imgui

from flock3d.app.editing.commands import unseated_count
from flock3d.app.running.runner import Runner
from flock3d.app.ui.widgets import label, tooltip
from flock3d.scene.vocabulary import name_of_kind, vocabulary_of
from flock3d.sim.frame import Frame


def draw_status(frame: Frame) -> None:
    text = status_text(frame)
    imgui.text_disabled(text)
    tooltip(text)  # with large text, its end may be out of sight


def status_text(frame: Frame) -> str:
    count = sum(len(birds) for birds, _ in frame.flocks)
    (_, species), *others = frame.flocks
    kind = vocabulary_of(frame.scene).say("birds") if others else name_of_kind(frame.scene, species, count)
    parts = [f"{count:,} {kind}"]
    if frame.scene.perching.stop_mode:
        parts.append(f"{frame.overview().perched:,} landed")
        unseated = unseated_count(frame)
        parts += [f"{unseated:,} with no perch"] if unseated else []
    elif frame.strikes:
        parts.append(f"{frame.strikes:,} attack{'' if frame.strikes == 1 else 's'}")
    if frame.catches:
        parts.append(f"{frame.catches:,} caught")
    return " · ".join(parts)


def draw_timings(runner: Runner, draw_seconds: float) -> None:
    speed = 0 if runner.paused else runner.real_time_factor
    rows = (
        ("pictures", f"{imgui.get_io().framerate:.0f} a second", "The frame rate. 30 or more looks smooth."),
        ("one picture", f"{1000 * draw_seconds:.0f} ms", "The time to draw it, in thousandths of a second."),
        ("one step", f"{1000 * runner.step_cost.wall_seconds:.1f} ms", "The time to move the whole flock once."),
        ("pace", f"{speed:.0%} of real time", "Below 100%, the flock is in slow motion."),
    )
    for name, value, help in rows:
        label(name, help)
        imgui.text_unformatted(value)
