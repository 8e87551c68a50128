"""The panel's two grey lines: counts, and timings."""

from imgui_bundle import imgui

from flock3d.app.editing.session import Session
from flock3d.app.running.runner import Runner
from flock3d.app.ui.theme import HIGHLIGHT
from flock3d.app.ui.widgets import tooltip
from flock3d.sim.frame import Frame


def draw_status(session: Session, frame: Frame, draw_seconds: float) -> None:
    imgui.text_disabled(" · ".join(_counts(frame)))
    if session.scripting_ease is not None:
        imgui.same_line()
        imgui.text_colored(HIGHLIGHT, "making cues")
    if imgui.get_io().backend_platform_name:  # a picture made without a window has no frame rate
        imgui.text_disabled(" · ".join(_timings(session.runner, draw_seconds)))
        tooltip("The frame rate, the time for a step and for a picture, and the simulation's speed against real time.")


def _counts(frame: Frame) -> list[str]:
    count = sum(len(birds) for birds, _ in frame.flocks)
    parts = [f"{count:,} {'animals' if frame.scene.tracks.file else 'birds'}"]
    perch_count = len(frame.world.perches)
    if perch_count:
        parts.append(f"{frame.overview().perched}/{perch_count} perched")
    if any(len(birds) and species.hunts for birds, species in frame.groups):
        caught = f", caught {frame.catches}" if frame.catches else ""
        parts.append(f"strikes {frame.strikes}{caught}")
    return parts


def _timings(runner: Runner, draw_seconds: float) -> list[str]:
    speed = 0 if runner.paused else runner.real_time_factor
    return [
        f"{imgui.get_io().framerate:.0f} fps",
        f"step {1000 * runner.step_cost.wall_seconds:.0f} ms",
        f"draw {1000 * draw_seconds:.0f} ms",
        f"{speed:.0%}",
    ]
