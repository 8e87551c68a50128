"""The strip below the picture that shows a lesson's current step."""

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing import commands
from flock3d.app.editing.session import Session
from flock3d.app.lessons.trials import Trials
from flock3d.app.panel.form import Form
from flock3d.app.ui.containers import docked
from flock3d.app.ui.theme import HIGHLIGHT
from flock3d.app.ui.widgets import button, disabled_if, fitted_button, font_size, wrapped_text
from flock3d.scene.labels import describe_key
from flock3d.scene.settings import RULES, Scene
from flock3d.scene.settings.lesson import BUTTONS

TEXT_SCALES = (1.2, 1.0, 0.85, 0.7)  # relative to the panel's text; the first that fits is used
# In ems.
MIN_WIDTH = 54.0  # a narrower picture has the strip run on under the panel
NAVIGATION_WIDTH = 11.5
RULE_SWITCHES_WIDTH = 22.0
CONTROL_WIDTHS = (4.0, 14.0)  # the least and the most
MAX_HEIGHT_FRACTION = 0.3  # of the window; a text that is longer at the smallest scale scrolls


def lesson_strip_place(scene: Scene, panel_width: float) -> tuple[ImVec2, ImVec2]:
    """Its corner and size, for the lesson's longest step, so that nothing moves. Its height is 0 without a lesson."""
    display = imgui.get_io().display_size
    left = panel_width if display.x - panel_width >= MIN_WIDTH * imgui.get_font_size() else 0
    width = display.x - left
    height = round(min(_height(scene, width, _text_scale(scene, width)), _max_height())) if scene.lesson else 0
    return ImVec2(left, display.y - height), ImVec2(width, height)


def draw_lesson_strip(form: Form, trials: Trials, corner: ImVec2, size: ImVec2) -> None:
    session = form.session
    scene = session.opened_scene
    with docked("lesson", corner, size):
        imgui.begin_child("text", ImVec2(0, -imgui.get_frame_height_with_spacing()))
        with font_size(_text_scale(scene, size.x) * imgui.get_font_size()):
            wrapped_text(session.current_step.text)
        imgui.end_child()
        offset = _draw_navigation(session)
        if any(step.trial for step in scene.lesson):
            _draw_trial_buttons(session, trials)
        if session.lesson_control == "rules":
            _draw_rule_switches(form)
        _draw_control(form, session.lesson_control)
    if session.lesson_step + offset == len(scene.lesson):
        commands.end_lesson(session)
        trials.offer_to_save()
    elif offset:
        commands.advance_lesson(session, offset)


def _max_height() -> float:
    return MAX_HEIGHT_FRACTION * imgui.get_io().display_size.y


def _text_scale(scene: Scene, width: float) -> float:
    return next((scale for scale in TEXT_SCALES if _height(scene, width, scale) <= _max_height()), TEXT_SCALES[-1])


def _height(scene: Scene, width: float, scale: float) -> float:
    style = imgui.get_style()
    wrap_width = 0.97 * (max(width - 2 * style.window_padding.x - style.scrollbar_size, 1) / scale)
    text_height = scale * max(imgui.calc_text_size(step.text, wrap_width=wrap_width).y for step in scene.lesson)
    return text_height + imgui.get_frame_height_with_spacing() + 2 * style.window_padding.y + 2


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


def _draw_trial_buttons(session: Session, trials: Trials) -> None:
    imgui.same_line(spacing=imgui.get_font_size())
    if session.lesson_step == 0 and not session.current_step.trial:
        if fitted_button("Worksheet##strip", "Save the lesson as a page to print."):
            trials.save_worksheet()
        return
    span = session.current_step.trial
    if span and trials.is_under_way:
        if fitted_button(
            f"{icons.ICON_FA_FORWARD_FAST} Skip to {span[1]:g} s###trial", "End the trial without waiting."
        ):
            trials.skip_to_the_end()
        imgui.same_line()
    elif span:
        help = f"Fly from the start, and record the averages from {span[0]:g} to {span[1]:g} s."
        if fitted_button(f"{icons.ICON_FA_PLAY} Run a trial###trial", help, active=True):
            trials.run()
        imgui.same_line()
    if fitted_button("Results", "The table of your trials, which you can save."):
        trials.show_table()


def _draw_rule_switches(form: Form) -> None:
    """They shrink to fit, since with large text the panel shows only one at a time."""
    em = imgui.get_font_size()
    imgui.same_line(spacing=em)
    with font_size(max(min(em, imgui.get_content_region_avail().x / RULE_SWITCHES_WIDTH), 4)):
        for rule in RULES:
            form.widget(f"{rule}.enabled")
            imgui.same_line()
            imgui.text_colored(HIGHLIGHT, rule)
            imgui.same_line()
    imgui.new_line()


def _draw_control(form: Form, key: str) -> None:
    """Repeat the step's setting here, if there is room, since the panel may have it in a collapsed section."""
    if key in BUTTONS or not form.has(key):  # its tree or species may have been removed
        return
    em = imgui.get_font_size()
    text = describe_key(key)
    least, most = (ems * em for ems in CONTROL_WIDTHS)
    imgui.same_line(spacing=em)
    free_width = imgui.get_content_region_avail().x - imgui.calc_text_size(text).x - em
    imgui.align_text_to_frame_padding()
    imgui.text_colored(HIGHLIGHT, text if free_width >= least else "")
    if free_width >= least:
        imgui.same_line()
        imgui.set_next_item_width(min(most, free_width))
        form.widget(key)
