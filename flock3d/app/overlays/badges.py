"""What is written over the picture: the state of the run, and the list of keys."""

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing.session import Session
from flock3d.app.panel.toolbar import Chrome
from flock3d.app.ui.context import WARM

KEYS = {
    "P or Space": "pause",
    "N, Shift+N": "one step on, one step back",
    "R": "restart, with the same settings",
    "S": "stop mode: land and perch",
    "M": "plot the measures",
    "B": "a second flock, side by side",
    "Ctrl+Z, Ctrl+Shift+Z": "undo, redo",
    "Ctrl+O, Ctrl+S": "open, save",
    "Ctrl+F": "search the settings",
    "Page Down, Page Up": "a lesson's next step, or last",
    "drag": "orbit",
    "Shift-drag or middle-drag": "pan",
    "Alt-drag or right-drag": "look around",
    "scroll, or I and O": "zoom",
    "arrows": "fly",
    "Shift+Up and Shift+Down": "climb and sink",
    "F": "frame the scene",
    "A, D, W and X": "steer a keyboard leader",
    "click": "select a bird, and see why it turns",
    "drag what is selected": "move a thing, or a paused bird",
    "Delete": "remove the selected thing or predator",
    "hold C": "scare birds away from the pointer",
    "drop a file": "a model, a scene, tracks or a text",
    "Tab": "hide the panel",
    "F11": "fill the screen",
    "F12 or V": "save a screenshot",
    "Esc": "close, deselect, or leave fullscreen",
    "H": "show or hide these keys",
}


def _begin(name: str, position: ImVec2, pivot: ImVec2) -> None:
    imgui.set_next_window_pos(position, pivot=pivot)
    imgui.set_next_window_bg_alpha(0.82)
    imgui.push_style_var(imgui.StyleVar_.window_rounding, 0.5 * imgui.get_font_size())
    passive = imgui.WindowFlags_.no_inputs | imgui.WindowFlags_.no_focus_on_appearing
    imgui.begin(name, flags=imgui.WindowFlags_.no_decoration | passive | imgui.WindowFlags_.always_auto_resize)
    imgui.pop_style_var()


def draw(session: Session, chrome: Chrome, left: float, tool: str | None) -> None:
    if chrome.shows_keys:
        _key_list(left)
    states = {
        f"{icons.ICON_FA_PAUSE}  Paused: Space plays": session.runner.paused and not session.runner.halt,
        f"{icons.ICON_FA_TRIANGLE_EXCLAMATION}  Stopped by an error": bool(session.runner.halt),
        f"{icons.ICON_FA_TREE}  Stop mode": session.scene.perching.stop_mode,
        f"{icons.ICON_FA_HOURGLASS_HALF}  Loading": session.loading.is_busy,
        f"{icons.ICON_FA_ARROW_POINTER}  Click to put down the {tool}": bool(tool),
        f"{icons.ICON_FA_SLIDERS}  The panel changes only the right": session.tuned is not session.scene,
    }
    texts = [text for text, holds in states.items() if holds]
    if texts:
        em = imgui.get_font_size()
        _begin(
            "badges",
            ImVec2(left + em, em * (1 + 1.6 * session.scene.compare.enabled)),
            ImVec2(0, 0),
        )
        imgui.text_unformatted("\n".join(texts))
        imgui.end()


def _key_list(left: float) -> None:
    display = imgui.get_io().display_size
    # Smaller than the rest of the text, where that is what it takes to fit.
    fitting = min(imgui.get_font_size(), (display.x - left) / 38, display.y / (1.9 * len(KEYS)))
    imgui.push_font(None, max(fitting, 4) / imgui.get_style().font_scale_main)
    _begin("keys", ImVec2((left + display.x) / 2, display.y / 2), ImVec2(0.5, 0.5))
    for keys, meaning in KEYS.items():
        imgui.text_colored(WARM, keys)
        imgui.same_line(13.5 * imgui.get_font_size())
        imgui.text_unformatted(meaning)
    imgui.end()
    imgui.pop_font()
