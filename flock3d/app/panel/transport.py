"""The buttons for P, N, R and S, and what the run is doing."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.app.editing.session import Session
from flock3d.app.running.runner import Runner
from flock3d.app.ui.widgets import button, outline, tooltip
from flock3d.sim.frame import Frame


def transport(session: Session) -> None:
    paused, stop_mode = session.runner.paused, session.scene.perching.stop_mode
    play = f"{icons.ICON_FA_PLAY} Play###pause" if paused else f"{icons.ICON_FA_PAUSE} Pause###pause"
    buttons = {
        "pause": (play, "Pause or play (P or Space).", paused, session.runner.toggle_pause),
        "step": (f"{icons.ICON_FA_FORWARD_STEP} Step", "Advance one step and pause (N).", False, session.step),
        "restart": (
            f"{icons.ICON_FA_BACKWARD_FAST} Restart",
            "The same birds start again, and the settings stay as you have them (R).",
            False,
            session.restart,
        ),
        "land": (
            f"{icons.ICON_FA_TREE} Land",
            "Stop mode: the birds land and perch (S).",
            stop_mode,
            session.toggle_stop_mode,
        ),
    }
    for place, (name, (title, help, lit, act)) in enumerate(buttons.items()):
        imgui.begin_disabled(name == "land" and session.is_replay)
        pressed = button(title, help, lit, of=4 - place, first=not place)
        imgui.end_disabled()
        if name == session.lesson_control:
            outline()
        if pressed:
            act()


def status(frame: Frame) -> None:
    count = sum(len(birds) for birds, _ in frame.flocks)
    parts = [f"{count:,} {'animals' if frame.scene.tracks.file else 'birds'}"]
    if seats := len(frame.world.perches):
        parts.append(f"{frame.overview().perched}/{seats} perched")
    if any(len(birds) and species.hunts for birds, species in frame.groups):
        parts.append(f"strikes {frame.strikes}" + f", caught {frame.catches}" * bool(frame.catches))
    imgui.text_disabled(" · ".join(parts))


def speeds(runner: Runner, draw_time: float) -> None:
    if imgui.get_io().backend_platform_name:  # a picture made without a window has no frame rate
        times = f"step {1000 * runner.step_time:.0f} ms · draw {1000 * draw_time:.0f} ms"
        imgui.text_disabled(f"{imgui.get_io().framerate:.0f} fps · {times} · {runner.pace * (not runner.paused):.0%}")
        tooltip(
            "Pictures a second, the time that a step and a picture take, and the share of real time that is simulated."
        )
