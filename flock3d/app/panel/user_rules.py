"""The user's own rules: a switch for each that is loaded, and a slider for each of its arguments."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.app.panel.form import Form
from flock3d.app.ui.context import ERROR
from flock3d.app.ui.widgets import tooltip
from flock3d.behaviors.registry import named_ones
from flock3d.core.declarations import declared_at
from flock3d.core.errors import RuleError
from flock3d.scene.settings import Scene


def rules(form: Form, table: str = "behaviors") -> None:
    for name in named_ones():
        key = f"{table}.{name}"
        declared = declared_at(Scene, key)
        form.widget(f"{key}.enabled")
        imgui.same_line()
        halt = form.session.runner.halt
        if isinstance(halt, RuleError) and halt.rule == name:
            imgui.text_colored(ERROR, f"{icons.ICON_FA_TRIANGLE_EXCLAMATION} {declared.label}")
            tooltip(f"Paused: {halt}. Save its file, or untick it, to go on.")
        else:
            imgui.text_unformatted(declared.label)
            tooltip(declared.help or "A rule of your own.")
        if form.session.tuned.get(f"{key}.enabled"):
            imgui.indent()
            form.table(key, without=(f"{key}.enabled",))
            imgui.unindent()
