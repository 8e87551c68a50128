"""The panel's bottom row: text size, filming, and the window's switches."""

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.panel.film_dialog import FilmDialog
from flock3d.app.preferences import MAX_TEXT_SIZE, MIN_TEXT_SIZE, Preferences
from flock3d.app.ui.state import UiState
from flock3d.app.ui.widgets import button, tooltip

TEXT_SIZE_FACTOR = 1.15


def draw_toolbar(state: UiState, preferences: Preferences, film_dialog: FilmDialog, is_filming: bool) -> None:
    _text_size_buttons(preferences)
    pressed = button(f"{icons.ICON_FA_VIDEO}##record", "Film this run as an MP4.", active=is_filming, remaining=5)
    if pressed and not is_filming:
        film_dialog.open()
    switches = (
        (f"{icons.ICON_FA_KEYBOARD}##keys", "Show the keys (H).", state.shows_keys, state.toggle_keys),
        (f"{icons.ICON_FA_CAMERA}##screenshot", "Save a screenshot (F12 or V).", False, state.request_screenshot),
        (f"{icons.ICON_FA_EXPAND}##fullscreen", "Fill the screen (F11).", state.fullscreen, state.toggle_fullscreen),
        (f"{icons.ICON_FA_ANGLES_LEFT}##hide", "Hide the panel. Tab brings it back.", False, state.toggle_panel),
    )
    for index, (text, help, active, action) in enumerate(switches):
        if button(text, help, active=active, remaining=len(switches) - index, same_line=True):
            action()


def _text_size_buttons(preferences: Preferences) -> None:
    """These keep their position and width as the text grows, so that the pointer stays on them."""
    unscaled_em = imgui.get_font_size() / preferences.text_size
    buttons = (("A-", "Smaller text.", 1 / TEXT_SIZE_FACTOR), ("A+", "Larger text.", TEXT_SIZE_FACTOR))
    for index, (text, help, factor) in enumerate(buttons):
        imgui.set_cursor_pos_x((0.7 + 3.5 * index) * unscaled_em)
        if imgui.button(text, ImVec2(3.2 * unscaled_em, 0)):
            preferences.text_size = min(max(preferences.text_size * factor, MIN_TEXT_SIZE), MAX_TEXT_SIZE)
        tooltip(help)
        imgui.same_line()
