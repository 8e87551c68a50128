"""A lesson's step, in a strip below the picture."""

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.panel.form import Form
from flock3d.app.ui.context import WARM
from flock3d.app.ui.widgets import FIXED, button, wrapped
from flock3d.scene.labels import name_of_key
from flock3d.scene.settings import Scene
from flock3d.scene.settings.lesson import BUTTONS

LARGER = 1.2  # than the panel's text
BUTTONS_WIDTH = 12.0  # font sizes
TALLEST = 0.4  # of the window; a longer text scrolls


def lesson_height(scene: Scene, width: float) -> int:
    """That of its longest step, so that nothing moves from one to the next."""
    if not scene.lesson:
        return 0
    style = imgui.get_style()
    room = max(width - 2 * style.window_padding.x - style.scrollbar_size, 1) / LARGER
    text = LARGER * max(imgui.calc_text_size(step.text, wrap_width=0.97 * room).y for step in scene.lesson)
    wanted = text + imgui.get_frame_height_with_spacing() + 2 * style.window_padding.y + 2
    return round(min(wanted, TALLEST * imgui.get_io().display_size.y))


def draw_lesson(form: Form, corner: ImVec2, size: ImVec2) -> None:
    session, em = form.session, imgui.get_font_size()
    steps, index = session.opened.lesson, session.lesson_step
    imgui.set_next_window_pos(corner)
    imgui.set_next_window_size(size)
    imgui.begin("lesson", flags=FIXED | imgui.WindowFlags_.no_background)
    imgui.begin_child("text", ImVec2(0, -imgui.get_frame_height_with_spacing()))
    imgui.push_font(None, LARGER * em / imgui.get_style().font_scale_main)
    wrapped(steps[index].text)
    imgui.pop_font()
    imgui.end_child()
    imgui.begin_child("buttons", ImVec2(BUTTONS_WIDTH * em, 0))
    imgui.align_text_to_frame_padding()
    imgui.text_disabled(f"{index + 1}/{len(steps)}")
    imgui.same_line(3 * em)
    imgui.begin_disabled(index == 0)
    back = button(f"{icons.ICON_FA_ANGLE_LEFT} Back", "The step before (Page Up).", of=2)
    imgui.end_disabled()
    is_last = index == len(steps) - 1
    title = "Finish###Next" if is_last else f"Next {icons.ICON_FA_ANGLE_RIGHT}###Next"
    onward = button(title, "Leave the lesson." if is_last else "The next step (Page Down).", lit=True, first=False)
    imgui.end_child()
    _control(form, steps[index].control)
    imgui.end()
    if onward and is_last:
        session.end_lesson()
    elif back or onward:
        session.turn_lesson(1 if onward else -1)


def _control(form: Form, key: str) -> None:
    """A setting to try is here too, wherever the panel has it."""
    if key in BUTTONS or not form.has(key):  # its tree or its species may have been removed
        return
    imgui.same_line(spacing=imgui.get_font_size())
    imgui.align_text_to_frame_padding()
    imgui.text_colored(WARM, f"Try {name_of_key(key)}")
    imgui.same_line()
    imgui.set_next_item_width(max(min(16 * imgui.get_font_size(), imgui.get_content_region_avail().x), 1))
    form.widget(key)
