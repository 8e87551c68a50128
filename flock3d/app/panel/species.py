"""The section that adds, edits and removes further species."""

from imgui_bundle import imgui

from flock3d.app.editing.species import changes_to_add_species, changes_to_remove_species
from flock3d.app.panel.form import Form
from flock3d.app.panel.user_rules import draw_user_integrator, draw_user_rules
from flock3d.app.ui.widgets import button, disabled_if, tooltip
from flock3d.behaviors.registry import user_rule_names
from flock3d.behaviors.rule import Rule
from flock3d.core.declarations import declarations
from flock3d.scene.settings.flight import Flock, Hunting
from flock3d.scene.settings.species import MAX_SPECIES
from flock3d.scene.settings.steering import Steering

MAIN_KEYS = ("count", "model.path", "model.size", "joins", "hunts")
# The rest of a species' settings and tables, in collapsible groups.
GROUPS = {
    "Flight": tuple(key for key in declarations(Flock) if key not in MAIN_KEYS),
    "Flocking": ("cohesion", "alignment", "separation", "perception"),
    "Goal and roost": ("goal", "roost"),
    "Hunting": tuple(declarations(Hunting)),
    "Perching": ("perching",),
}


class SpeciesList:
    def __init__(self, form: Form) -> None:
        self._form = form
        self._typed_name = ""
        self._name_to_expand: str | None = None  # of the species just added

    def draw(self) -> None:
        session = self._form.session
        for name in session.edited_scene.species:
            if name == self._name_to_expand:
                imgui.set_next_item_open(True)
                self._name_to_expand = None
            if _tree_node(f"{name}##species", imgui.TreeNodeFlags_.framed):
                self._draw_settings(name)
                if button(f"Remove {name}", "Remove this species."):
                    session.edit(changes_to_remove_species(session.edited_scene, name))
                    return
        with disabled_if(len(session.edited_scene.species) >= MAX_SPECIES):
            self._draw_add_row()

    def _draw_settings(self, name: str) -> None:
        main_keys = [f"species.{name}.{key}" for key in MAIN_KEYS]
        for key in main_keys:
            self._form.row(key)
        for title, keys in GROUPS.items():
            if _tree_node(f"{title}##{name}"):
                for key in keys:
                    if len(keys) > 1 and key in declarations(Steering):
                        imgui.separator_text(declarations(Steering)[key].label)
                    self._form.setting(f"species.{name}.{key}", exclude=main_keys)
        if user_rule_names(Rule) and _tree_node(f"Your rules##{name}"):
            draw_user_integrator(self._form, name)
            draw_user_rules(self._form, f"species.{name}.behaviors")

    def _draw_add_row(self) -> None:
        session = self._form.session
        imgui.set_next_item_width(imgui.get_content_region_avail().x / 2)
        _, self._typed_name = imgui.input_text_with_hint("##species name", "its name", self._typed_name)
        tooltip("The name of the species to add. It may be left empty.")
        if button("Add species", "It starts with the flock's settings, and flocks only with its own.", same_line=True):
            self._name_to_expand, changes = changes_to_add_species(session.edited_scene, self._typed_name)
            self._typed_name = ""
            session.edit(changes)


def _tree_node(title: str, flags: int = 0) -> bool:
    """A collapsible node. Only its title is indented, since the rows need the whole width."""
    imgui.indent()
    is_open = imgui.tree_node_ex(title, flags | imgui.TreeNodeFlags_.no_tree_push_on_open)
    imgui.unindent()
    return is_open
