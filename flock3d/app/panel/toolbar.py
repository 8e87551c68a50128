"""The window's own switches, which are no part of a scene."""

from dataclasses import dataclass

from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.panel.widgets import button

TEXT_SIZES = (0.8, 2.5)
TEXT_STEP = 1.15


@dataclass
class Chrome:
    shows_panel: bool = True
    shows_keys: bool = False
    fullscreen: bool = False
    text_size: float = 1.0
    wants_screenshot: bool = False

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))


def toolbar(chrome: Chrome) -> None:
    switches = {
        "shows_keys": (f"{icons.ICON_FA_KEYBOARD}##keys", "Show the keys (H)."),
        "wants_screenshot": (f"{icons.ICON_FA_CAMERA}##screenshot", "Save a screenshot (F12 or V)."),
        "fullscreen": (f"{icons.ICON_FA_EXPAND}##fullscreen", "Fill the screen (F11)."),
        "shows_panel": (f"{icons.ICON_FA_ANGLES_LEFT}##hide", "Hide the panel. Tab brings it back."),
    }
    for place, (name, (icon, help)) in enumerate(switches.items()):
        if button(icon, help, getattr(chrome, name) and name != "shows_panel", of=6 - place, first=not place):
            chrome.toggle(name)
    if button("A-", "Smaller text.", of=2, first=False):
        chrome.text_size = max(chrome.text_size / TEXT_STEP, TEXT_SIZES[0])
    if button("A+", "Larger text, for a projector.", first=False):
        chrome.text_size = min(chrome.text_size * TEXT_STEP, TEXT_SIZES[1])
