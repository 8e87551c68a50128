"""The badges in the picture's corner, which show the run's state."""

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing.session import Session
from flock3d.app.input.placing import Tool
from flock3d.app.ui.containers import PictureArea, hud


def draw_badges(session: Session, picture: PictureArea, tool: Tool | None, other_wait: str) -> None:
    runner = session.runner
    badges = []
    if runner.step_error:
        badges.append(f"{icons.ICON_FA_TRIANGLE_EXCLAMATION}  Stopped by an error")
    elif runner.paused:
        badges.append(f"{icons.ICON_FA_PAUSE}  Paused: Space plays")
    waits = [wait for wait in (runner.waiting_for, session.loader.activity, other_wait) if wait]
    badges += [f"{icons.ICON_FA_HOURGLASS_HALF}  {wait}…" for wait in waits]
    pace = runner.real_time_factor / session.scene.playback.speed
    if runner.is_overloaded and not (waits or runner.paused):
        badges.append(f"{icons.ICON_FA_HOURGLASS_HALF}  Slow motion: this computer manages {pace:.0%} of full speed")
    if session.scene.perching.stop_mode and not session.is_replay:
        badges.append(f"{icons.ICON_FA_TREE}  Land is on: S turns it off")
    if session.scene.look.hidden:
        badges.append(f"{icons.ICON_FA_EYE_SLASH}  {len(session.scene.look.hidden):,} hidden: see the View tab")
    if session.scripting_ease is not None:
        badges.append(f"{icons.ICON_FA_CLOCK}  Recording timed changes")
    if tool:
        badges.append(f"{icons.ICON_FA_ARROW_POINTER}  Click to place the {tool}")
    if session.edited_scene is not session.scene:
        badges.append(f"{icons.ICON_FA_SLIDERS}  Changing only the one on the right")
    if not badges:
        return
    em = imgui.get_font_size()
    top = 2.6 * em if session.scene.compare.enabled else em  # below the side's caption
    with hud("badges", ImVec2(picture.left + em, top), pivot=ImVec2(0, 0)):
        imgui.push_text_wrap_pos(max(picture.width - 3 * em, em))
        imgui.text_unformatted("\n".join(badges))
        imgui.pop_text_wrap_pos()
