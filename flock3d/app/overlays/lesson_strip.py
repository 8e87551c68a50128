"""The strip below the picture that shows a lesson's current step."""

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing import commands
from flock3d.app.editing.session import Session
from flock3d.app.panel.form import Form
from flock3d.app.ui.containers import docked
from flock3d.app.ui.theme import HIGHLIGHT
from flock3d.app.ui.widgets import button, disabled_if, font_size, wrapped_text
from flock3d.scene.labels import describe_key
from flock3d.scene.settings import Scene
from flock3d.scene.settings.lesson import BUTTONS

TEXT_SCALE = 1.2  # relative to the panel's text
NAVIGATION_WIDTH = 12.0  # em
MAX_CONTROL_WIDTH = 16.0  # em
MAX_HEIGHT_FRACTION = 0.4  # of the window; a longer text scrolls


def lesson_strip_height(scene: Scene, width: float) -> int:
    """The height for the lesson's longest step, so that nothing moves between steps. It is 0 without a lesson."""
    if not scene.lesson:
        return 0
    style = imgui.get_style()
    wrap_width = 0.97 * (max(width - 2 * style.window_padding.x - style.scrollbar_size, 1) / TEXT_SCALE)
    text_height = TEXT_SCALE * max(imgui.calc_text_size(step.text, wrap_width=wrap_width).y for step in scene.lesson)
    height = text_height + imgui.get_frame_height_with_spacing() + 2 * style.window_padding.y + 2
    return round(min(height, MAX_HEIGHT_FRACTION * imgui.get_io().display_size.y))


def draw_lesson_strip(form: Form, corner: ImVec2, size: ImVec2) -> None:
    session = form.session
    lesson = session.opened_scene.lesson
    step = lesson[session.lesson_step]
    with docked("lesson", corner, size):
        imgui.begin_child("text", ImVec2(0, -imgui.get_frame_height_with_spacing()))
        with font_size(TEXT_SCALE * imgui.get_font_size()):
            wrapped_text(step.text)
        imgui.end_child()
        offset = _draw_navigation(session)
        _draw_control(form, step.control)
    if session.lesson_step + offset == len(lesson):
        commands.end_lesson(session)
    elif offset:
        commands.advance_lesson(session, offset)


def _draw_navigation(session: Session) -> int:
    """Returns 1 if Next was pressed, -1 if Back was, and otherwise 0."""
    em = imgui.get_font_size()
    number = session.lesson_step + 1
    count = len(session.opened_scene.lesson)
    offset = 0
    imgui.begin_child("buttons", ImVec2(NAVIGATION_WIDTH * em, 0))
    imgui.align_text_to_frame_padding()
    imgui.text_disabled(f"{number}/{count}")
    imgui.same_line(3 * em)
    with disabled_if(number == 1):
        if button(f"{icons.ICON_FA_ANGLE_LEFT} Back", "The previous step (Page Up).", remaining=2):
            offset = -1
    text = "Finish" if number == count else f"Next {icons.ICON_FA_ANGLE_RIGHT}"
    help = "Leave the lesson." if number == count else "The next step (Page Down)."
    if button(f"{text}###Next", help, active=True, same_line=True):
        offset = 1
    imgui.end_child()
    return offset


def _draw_control(form: Form, key: str) -> None:
    """Repeat the step's setting here, since the panel may have it in a collapsed section."""
    if key in BUTTONS or not form.has(key):  # its tree or species may have been removed
        return
    em = imgui.get_font_size()
    imgui.same_line(spacing=em)
    imgui.align_text_to_frame_padding()
    imgui.text_colored(HIGHLIGHT, f"Try {describe_key(key)}")
    imgui.same_line()
    imgui.set_next_item_width(max(min(MAX_CONTROL_WIDTH * em, imgui.get_content_region_avail().x), 1))
    form.widget(key)
