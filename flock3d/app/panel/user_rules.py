"""The user's own rules: a checkbox for each behaviour that is loaded, and a slider for each argument."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.app.panel.form import Form
from flock3d.app.ui.theme import ERROR
from flock3d.app.ui.widgets import tooltip
from flock3d.behaviors.integrator import Integrator
from flock3d.behaviors.registry import user_rule_names
from flock3d.core.errors import RuleError, as_sentence
from flock3d.core.lookup import get_setting
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import FLOCK


def draw_user_rules(form: Form, table: str = "behaviors") -> None:
    for name in user_rule_names():
        key = f"{table}.{name}"
        switch_key = f"{key}.enabled"
        declared = get_setting(Scene, key)
        form.widget(switch_key)
        imgui.same_line()
        error = form.session.runner.step_error
        if isinstance(error, RuleError) and error.rule == name:
            imgui.text_colored(ERROR, f"{icons.ICON_FA_TRIANGLE_EXCLAMATION} {declared.label}")
            tooltip(f"Paused: {as_sentence(error)} To continue, fix and save the rule's file, or untick the rule.")
        else:
            imgui.text_unformatted(declared.label)
            tooltip(declared.help or "A rule of your own.")
        if form.session.edited_scene.get(switch_key):
            imgui.indent()
            form.table(key, exclude=[switch_key])
            imgui.unindent()


def draw_user_integrator(form: Form, species: str = FLOCK) -> None:
    """The arguments of the integrator that a species flies by, if that is the user's."""
    name = form.session.edited_scene.all_species[species].integrator
    if name in user_rule_names(Integrator):
        key = f"integrators.{name}" if species == FLOCK else f"species.{species}.integrators.{name}"
        declared = get_setting(Scene, key)
        imgui.text_unformatted(f"Flight: {declared.label}")
        tooltip(declared.help or "An integrator of your own.")
        imgui.indent()
        form.table(key)
        imgui.unindent()
