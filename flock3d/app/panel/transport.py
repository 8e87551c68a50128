"""The row of Pause, Step, Restart and Land."""

from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing import commands
from flock3d.app.editing.session import Session
from flock3d.app.ui.widgets import button, disabled_if, highlight_last_item


def draw_transport(session: Session) -> None:
    def highlight_for_lesson(control: str) -> None:
        if control == session.lesson_control:
            highlight_last_item()

    paused = session.runner.paused
    text = f"{icons.ICON_FA_PLAY} Play###pause" if paused else f"{icons.ICON_FA_PAUSE} Pause###pause"
    if button(text, "Pause or play (P or Space).", active=paused, remaining=4):
        session.runner.toggle_pause()
    highlight_for_lesson("pause")

    if button(f"{icons.ICON_FA_FORWARD_STEP} Step", "Advance one step and pause (N).", remaining=3, same_line=True):
        commands.single_step(session)
    highlight_for_lesson("step")

    help = "Restart with the same birds and the current settings (R)."
    if button(f"{icons.ICON_FA_BACKWARD_FAST} Restart", help, remaining=2, same_line=True):
        commands.restart(session)
    highlight_for_lesson("restart")

    help = "The flock lands on its perches, until you press this again (S)."
    with disabled_if(session.is_replay):
        if button(f"{icons.ICON_FA_TREE} Land", help, active=session.scene.perching.stop_mode, same_line=True):
            commands.toggle_stop_mode(session)
    highlight_for_lesson("land")
