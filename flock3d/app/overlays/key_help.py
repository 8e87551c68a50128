"""The list of keys that H shows."""

from imgui_bundle import ImVec2, imgui

from flock3d.app.ui.containers import PictureArea, hud
from flock3d.app.ui.theme import HIGHLIGHT
from flock3d.app.ui.widgets import font_size

KEYS = {
    "P or Space": "pause",
    "N, Shift+N": "one step on, one step back",
    "R": "restart, with the same settings",
    "S": "land, or fly again",
    "M": "plots",
    "B": "a second flock, side by side",
    "Ctrl+Z, Ctrl+Shift+Z": "undo, redo",
    "Ctrl+O, Ctrl+S": "open, save",
    "Ctrl+F": "search the settings",
    "Page Down, Page Up": "a lesson's next or previous step",
    "drag": "orbit",
    "Shift-drag or middle-drag": "pan",
    "Alt-drag or right-drag": "look around",
    "scroll, or I and O": "zoom",
    "arrows": "fly",
    "Shift+Up and Shift+Down": "climb and sink",
    "F": "frame the scene",
    "A, D, W and X": "steer a keyboard leader",
    "click": "select a bird, and see why it turns",
    "drag what is selected": "move an object, or a paused bird",
    "Delete": "remove the selected object or predator",
    "hold C": "scare birds away from the pointer",
    "drop a file": "a scene, a model, tracks, a text or a rule",
    "Tab": "hide the panel",
    "F11": "fill the screen",
    "F12 or V": "save a screenshot",
    "Esc": "close, deselect, or leave fullscreen",
    "H": "show or hide these keys",
}
# In ems.
KEY_COLUMN_WIDTH = 13.5
NEEDED_WIDTH = 38
NEEDED_ROW_HEIGHT = 1.9


def draw_key_help(picture: PictureArea) -> None:
    """The text shrinks if the list would not fit."""
    display = imgui.get_io().display_size
    fitting_size = min(picture.width / NEEDED_WIDTH, display.y / (NEEDED_ROW_HEIGHT * len(KEYS)))
    center = ImVec2((picture.left + display.x) / 2, display.y / 2)
    with font_size(max(min(imgui.get_font_size(), fitting_size), 4)), hud("keys", center, pivot=ImVec2(0.5, 0.5)):
        for keys, meaning in KEYS.items():
            imgui.text_colored(HIGHLIGHT, keys)
            imgui.same_line(KEY_COLUMN_WIDTH * imgui.get_font_size())
            imgui.text_unformatted(meaning)
