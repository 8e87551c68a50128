"""The rest of the settings, in tabs and folded sections."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.new_items import new_curve
from flock3d.app.editing.session import Session
from flock3d.app.input.pointer import Pointer, Tool
from flock3d.app.panel.comparison import save_buttons
from flock3d.app.panel.flock_tab import EVERYDAY
from flock3d.app.panel.form import Form
from flock3d.app.panel.scripted_events import CueList
from flock3d.app.panel.species import SpeciesList
from flock3d.app.ui.widgets import button, label
from flock3d.core.declarations import declarations, declared_at
from flock3d.scene.settings import RULES, Scene

MODELS = ("flock.model", "predators.model")

FIRST_TAB = "Flock"
TABS = {
    FIRST_TAB: "The three rules, and the flock's size.",
    "Birds": "How they fly, sense and look; predators and more species.",
    "World": "The box and what stands in it; the seed and the clock.",
    "View": "The camera, the picture and the measures.",
}
TIME = ("playback", "dt", "engine")
SENSES = ("perception", "cohesion.border", "cohesion.whole_flock", "separation.nearest_only", "turn_copying")

# Each section's settings, tables and lists of tables.
SECTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "Birds": {
        "Flight": ("flock", "aerodynamics", "vicsek"),
        "Perception": SENSES,
        "Predators": ("predators", "scare", "waves"),
        "Species": ("species",),
        "Models": MODELS,
    },
    "World": {
        "Box and text": ("world", "text"),
        "Obstacles": ("avoidance", "obstacles"),
        "Meshes": ("meshes",),
        "Perching": ("perching", "trees", "poles"),
        "Heading position and roost": ("goal", "roost"),
        "Curve": ("curve",),
        "Formation": ("formation",),
        "Time and seed": TIME,
    },
    "View": {"Camera": ("camera",), "Look": ("look",), "Measures": ("measures",)},
}
PLACED = {*RULES, "seed", "behaviors", *(key for tab in SECTIONS.values() for keys in tab.values() for key in keys)}
# Any other table gets a section of its own.
SECTIONS["Birds"] |= {
    each.label.capitalize(): (key,)
    for key, each in declarations(Scene).items()
    if each.hints.in_panel and key not in PLACED
}
FOR_TRACKS = {"Birds": {"Models": SECTIONS["Birds"]["Models"]}, "View": SECTIONS["View"] | {"Time": ("playback",)}}
TOOLS: dict[Tool, str] = {"tree": icons.ICON_FA_TREE, "obstacle": icons.ICON_FA_CIRCLE, "predator": icons.ICON_FA_CROW}


def tabs_of(session: Session) -> dict[str, str]:
    """Each with its help."""
    return {tab: help for tab, help in TABS.items() if not session.is_replay or tab in (FIRST_TAB, *FOR_TRACKS)}


class Sections:
    def __init__(self, form: Form, file_actions: FileActions, pointer: Pointer) -> None:
        self._form, self._file_actions, self._pointer = form, file_actions, pointer
        self._cues, self._species = CueList(), SpeciesList(form)

    def draw(self, tab: str) -> None:
        session = self._form.session
        if tab == "World":
            self._tools()
        for title, keys in (FOR_TRACKS if session.is_replay else SECTIONS)[tab].items():
            if title == "Models" and self._file_actions.reveals_models:
                self._file_actions.reveals_models = False
                imgui.set_next_item_open(True)
                imgui.set_scroll_here_y(0)
            if imgui.collapsing_header(f"{title}##section"):
                self._section(title, keys)
                imgui.spacing()
        if tab == "World" and imgui.collapsing_header("Cues"):
            self._cues.draw(session)

    def _tools(self) -> None:
        for place, (tool, icon) in enumerate(TOOLS.items()):
            is_held = self._pointer.tool == tool
            help = f"Then click in the picture to put the {tool} there."
            if button(f"{icon} {tool.capitalize()}", help, is_held, of=len(TOOLS) - place, first=not place):
                self._pointer.tool = None if is_held else tool
        imgui.text_disabled("Click a thing to move it or delete it.")

    def _section(self, title: str, keys: tuple[str, ...]) -> None:
        form = self._form
        if title == "Species":
            self._species.draw()
            return
        if title == "Models":
            _close_up(form.session)
        if title == "Curve" and not form.session.tuned.curve.is_drawn:
            _first_curve(form.session)
        if title == "Time and seed":
            _seed(form)
        for key in keys:
            declared = declared_at(Scene, key)
            if key in MODELS:
                imgui.separator_text("birds" if key == MODELS[0] else "predators")
            elif declared.kind == "table" and key != keys[0]:
                imgui.separator_text(declared.label)
            form.setting(key, without=EVERYDAY + MODELS * (keys != MODELS))
        if title == "Measures":
            save_buttons(self._file_actions)


def _close_up(session: Session) -> None:
    close = session.scene.camera.mode == "chase"
    if button("Close-up", "Follow one bird from the side, to check that it flies beak first and back up.", close):
        beside = {"mode": "chase", "chase_distance": 2.6, "chase_yaw": 115, "chase_pitch": 15}
        session.change({"camera": {"mode": "free"} if close else beside})


def _first_curve(session: Session) -> None:
    if button("Draw a curve", "A loop for the flock to follow. Drag its points in the picture."):
        session.tune({"curve": {"weight": 1, "closed": True, "points": new_curve(session.tuned)}, "look.guides": True})


def _seed(form: Form) -> None:
    label("seed", declared_at(Scene, "seed").help)
    imgui.set_next_item_width(imgui.get_content_region_avail().x / 2)
    form.widget("seed")
    if button("New seed", "Restart with a new random seed.", first=False):
        form.session.restart_with_seed()
