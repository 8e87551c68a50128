"""The window's own switches, which are no part of a scene."""

from dataclasses import dataclass

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.panel.film_dialog import Filming
from flock3d.app.preferences import TEXT_SIZES, Preferences
from flock3d.app.ui.widgets import button, tooltip

TEXT_STEP = 1.15


@dataclass
class Chrome:
    shows_panel: bool = True
    shows_keys: bool = False
    fullscreen: bool = False
    wants_screenshot: bool = False

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))


def toolbar(chrome: Chrome, preferences: Preferences, filming: Filming, is_filming: bool) -> None:
    # These two keep their place and width as the text grows, so that the pointer stays on them.
    usual_size = imgui.get_font_size() / preferences.text_size
    for place, (title, help, step) in enumerate(
        (("A-", "Smaller text.", 1 / TEXT_STEP), ("A+", "Larger text.", TEXT_STEP))
    ):
        imgui.set_cursor_pos_x((0.7 + 3.5 * place) * usual_size)
        if imgui.button(title, ImVec2(3.2 * usual_size, 0)):
            preferences.text_size = min(max(preferences.text_size * step, TEXT_SIZES[0]), TEXT_SIZES[1])
        tooltip(help)
        imgui.same_line()
    if button(f"{icons.ICON_FA_VIDEO}##record", "Film this run as an MP4.", is_filming, of=5) and not is_filming:
        filming.ask()
    switches = {
        "shows_keys": (f"{icons.ICON_FA_KEYBOARD}##keys", "Show the keys (H)."),
        "wants_screenshot": (f"{icons.ICON_FA_CAMERA}##screenshot", "Save a screenshot (F12 or V)."),
        "fullscreen": (f"{icons.ICON_FA_EXPAND}##fullscreen", "Fill the screen (F11)."),
        "shows_panel": (f"{icons.ICON_FA_ANGLES_LEFT}##hide", "Hide the panel. Tab brings it back."),
    }
    for place, (name, (icon, help)) in enumerate(switches.items()):
        if button(icon, help, getattr(chrome, name) and name != "shows_panel", of=4 - place, first=False):
            chrome.toggle(name)
