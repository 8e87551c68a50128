"""The buttons for P, N, R and S, what the run is doing, and notices."""

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.app.gui import ERROR, WARM
from flock3d.app.notices import Notices
from flock3d.app.panel.widgets import button, tooltip, wrapped
from flock3d.app.runner import Runner
from flock3d.app.session import Session
from flock3d.behaviors.bird import State
from flock3d.sim.frame import Frame


def transport(session: Session) -> None:
    paused, stop_mode = session.runner.paused, session.scene.perching.stop_mode
    play = f"{icons.ICON_FA_PLAY} Play###pause" if paused else f"{icons.ICON_FA_PAUSE} Pause###pause"
    if button(play, "Pause or play (P or Space).", paused, of=4):
        session.runner.toggle_pause()
    if button(f"{icons.ICON_FA_FORWARD_STEP} Step", "Advance one step and pause (N).", of=3, first=False):
        session.step()
    if button(
        f"{icons.ICON_FA_ROTATE_LEFT} Reset", "Restart from the seed with these settings (R).", of=2, first=False
    ):
        session.runner.reset()
    imgui.begin_disabled(session.is_replay)
    if button(f"{icons.ICON_FA_TREE} Stop", "Stop mode: the birds land and perch (S).", stop_mode, first=False):
        session.toggle_stop_mode()
    imgui.end_disabled()


def status(frame: Frame) -> None:
    states = frame.of_flocks("states")
    parts = [f"{len(states):,} birds"]
    if seats := len(frame.world.perches):
        parts.append(f"{np.count_nonzero(states == State.PERCHED)}/{seats} perched")
    if any(len(birds) and species.hunts for birds, species in frame.groups):
        parts.append(f"strikes {frame.strikes}")
    imgui.text_disabled(" · ".join(parts))


def speeds(runner: Runner, draw_time: float) -> None:
    if imgui.get_io().backend_platform_name:  # a picture made without a window has no frame rate
        times = f"step {1000 * runner.step_time:.0f} ms · draw {1000 * draw_time:.0f} ms"
        imgui.text_disabled(f"{imgui.get_io().framerate:.0f} fps · {times} · {runner.pace * (not runner.paused):.0%}")
        tooltip(
            "Pictures a second, the time that a step and a picture take, and the share of real time that is simulated."
        )


def notice(notices: Notices) -> None:
    if (shown := notices.current) is None:
        return
    imgui.separator()
    imgui.push_style_color(imgui.Col_.text, ERROR if shown.is_error else WARM)
    wrapped(shown.text)
    imgui.pop_style_color()
    for place, (title, accept) in enumerate(shown.offers.items()):
        if button(title, shown.text, lit=True, of=len(shown.offers) + 1 - place, first=not place):
            notices.current = None
            with notices.catching():
                accept()
    if button("Dismiss", "Hide this message (Esc).", first=not shown.offers):
        notices.current = None
