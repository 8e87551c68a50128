"""The further species: adding, editing and removing them while they fly."""

from imgui_bundle import imgui

from flock3d.app.editing.species import with_species, without_species
from flock3d.app.panel.form import Form
from flock3d.app.panel.user_rules import rules
from flock3d.app.ui.widgets import button, tooltip
from flock3d.behaviors.registry import named_ones
from flock3d.core.declarations import declarations
from flock3d.scene.settings.flight import Flock, Hunting
from flock3d.scene.settings.species import MOST_SPECIES
from flock3d.scene.settings.steering import Steering

FIRST = ("count", "model.path", "model.size", "joins", "hunts")
# The rest of a species' settings and tables, folded.
FOLDED = {
    "Flight": tuple(key for key in declarations(Flock) if key not in FIRST),
    "Flocking": ("cohesion", "alignment", "separation", "perception"),
    "Heading position and roost": ("goal", "roost"),
    "Hunting": tuple(declarations(Hunting)),
    "Perching": ("perching",),
}


class SpeciesList:
    def __init__(self, form: Form) -> None:
        self._form, self._typed, self._newest = form, "", ""

    def draw(self) -> None:
        session = self._form.session
        for name in session.tuned.species:
            if name == self._newest:
                imgui.set_next_item_open(True)
                self._newest = ""
            if _unfolded(f"{name}##species", imgui.TreeNodeFlags_.framed):
                self._settings(name)
                if button(f"Remove {name}", "Take this species out."):
                    session.tune(without_species(session.tuned, name))
                    return
        imgui.begin_disabled(len(session.tuned.species) >= MOST_SPECIES)
        imgui.set_next_item_width(imgui.get_content_region_avail().x / 2)
        _, self._typed = imgui.input_text_with_hint("##species name", "its name", self._typed)
        tooltip("The name of the species to add. It may be left empty.")
        if button("Add species", "It starts with the flock's settings, and keeps to itself.", first=False):
            self._newest, changes = with_species(session.tuned, self._typed)
            self._typed = ""
            session.tune(changes)
        imgui.end_disabled()

    def _settings(self, name: str) -> None:
        first = tuple(f"species.{name}.{key}" for key in FIRST)
        for key in first:
            self._form.row(key)
        for title, keys in FOLDED.items():
            if _unfolded(f"{title}##{name}"):
                for key in keys:
                    if len(keys) > 1 and key in declarations(Steering):
                        imgui.separator_text(declarations(Steering)[key].label)
                    self._form.setting(f"species.{name}.{key}", without=first)
        if named_ones() and _unfolded(f"Your rules##{name}"):
            rules(self._form, f"species.{name}.behaviors")


def _unfolded(title: str, flags: int = 0) -> bool:
    """Only the title is indented, since the rows need the whole width."""
    imgui.indent()
    is_open = imgui.tree_node_ex(title, flags | imgui.TreeNodeFlags_.no_tree_push_on_open)
    imgui.unindent()
    return is_open
