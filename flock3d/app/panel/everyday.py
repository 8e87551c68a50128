"""The controls that are always in view."""

from imgui_bundle import imgui

from flock3d.app.panel.form import Form
from flock3d.app.panel.widgets import button, label
from flock3d.app.session import Session
from flock3d.declare import declared_at
from flock3d.scene.keys import Changes
from flock3d.scene.settings import RULES, Scene

EVERYDAY = ("flock.count", "predators.count")


def preset(session: Session, rules: tuple[str, ...], predators: bool) -> Changes:
    """A rule shown alone is shown with nothing else pulling at the flock."""
    scene = session.tuned
    return {
        **{f"{rule}.enabled": rule in rules for rule in RULES},
        **{f"{rule}.weight": scene.get(rule).weight or 1.0 for rule in rules},
        "predators.count": max(scene.predators.count, 1) if predators else 0,
        "goal.weight": (scene.goal.weight or session.opened.goal.weight) if rules == RULES else 0.0,
    }


def presets(session: Session) -> None:
    rows = (
        [
            (rule.capitalize(), f"Only {rule}, with no predators and no heading position.", (rule,), False)
            for rule in RULES
        ],
        [("All three", "All three rules.", RULES, False), ("+ Predators", "All three, and predators.", RULES, True)],
    )
    for row in rows:
        for place, (title, help, rules, predators) in enumerate(row):
            changes = preset(session, rules, predators)
            showing = all(session.tuned.get(key) == value for key, value in changes.items() if key != "goal.weight")
            if button(title, help, showing, of=3 - place, first=not place):
                session.tune(changes)
    if button("Reset rules", "Put the rules and the counts back to the scene's defaults.", first=False):
        session.restore_settings((*RULES, *EVERYDAY, "goal.weight"))


def everyday_controls(form: Form) -> None:
    imgui.separator()
    for key in EVERYDAY:
        form.row(key)
    for rule in RULES:
        form.widget(f"{rule}.enabled")
        imgui.same_line()
        imgui.begin_disabled(not form.session.tuned.get(f"{rule}.enabled"))
        label(rule, declared_at(Scene, rule).help)
        form.widget(f"{rule}.weight")
        indent = imgui.get_frame_height() + imgui.get_style().item_spacing.x
        imgui.indent(indent)
        form.row(f"{rule}.radius")
        imgui.unindent(indent)
        imgui.end_disabled()
    imgui.separator()
