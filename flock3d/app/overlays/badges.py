"""The badges in the picture's corner, which show the run's state."""

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing.session import Session
from flock3d.app.input.placing import Tool
from flock3d.app.ui.containers import PictureArea, hud


def draw_badges(session: Session, picture: PictureArea, tool: Tool | None) -> None:
    badges = []
    if session.runner.step_error:
        badges.append(f"{icons.ICON_FA_TRIANGLE_EXCLAMATION}  Stopped by an error")
    elif session.runner.paused:
        badges.append(f"{icons.ICON_FA_PAUSE}  Paused: Space plays")
    if session.scene.perching.stop_mode:
        badges.append(f"{icons.ICON_FA_TREE}  Stop mode")
    if session.loader.is_busy:
        badges.append(f"{icons.ICON_FA_HOURGLASS_HALF}  Loading")
    if tool:
        badges.append(f"{icons.ICON_FA_ARROW_POINTER}  Click to place the {tool}")
    if session.edited_scene is not session.scene:
        badges.append(f"{icons.ICON_FA_SLIDERS}  The panel changes only the right")
    if not badges:
        return
    em = imgui.get_font_size()
    top = 2.6 * em if session.scene.compare.enabled else em  # below the side's caption
    with hud("badges", ImVec2(picture.left + em, top), pivot=ImVec2(0, 0)):
        imgui.text_unformatted("\n".join(badges))
