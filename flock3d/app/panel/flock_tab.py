"""The controls of the first screen."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.app.editing.session import Session
from flock3d.app.input.camera_control import is_from_above, toggle_view_from_above
from flock3d.app.panel.form import Form
from flock3d.app.ui.widgets import button, label, pointed_out, swatch, to_second_column
from flock3d.core.declarations import declared_at
from flock3d.graphics.debug_draw import color_of
from flock3d.scene.effects import why_idle
from flock3d.scene.keys import Changes
from flock3d.scene.settings import RULES, Scene

EVERYDAY = ("flock.count", "predators.count")


def preset(session: Session, rules: tuple[str, ...]) -> Changes:
    """A rule shown alone is shown with nothing else pulling at the flock."""
    scene = session.tuned
    alone = {"predators.count": 0, "goal.weight": 0.0}
    return {
        **{f"{rule}.enabled": rule in rules for rule in RULES},
        **{f"{rule}.weight": scene.get(rule).weight or 1.0 for rule in rules},
        **({"goal.weight": scene.goal.weight or session.opened.goal.weight} if rules == RULES else alone),
    }


def presets(session: Session) -> None:
    def rules_button(title: str, help: str, rules: tuple[str, ...], place: int) -> None:
        changes = preset(session, rules)
        showing = all(session.tuned.get(key) == value for key, value in changes.items() if key != "goal.weight")
        if button(title, help, showing, of=3 - place, first=not place):
            session.tune(changes)

    with pointed_out(session.lesson_control == "presets"):
        for place, rule in enumerate(RULES):
            rules_button(rule.capitalize(), f"Only {rule}, with no predators and no heading position.", (rule,), place)
        rules_button("All three", "All three rules.", RULES, 0)
        hunted = session.tuned.predators.count > 0
        if button("+ Predators", "Bring in predators, or send them off. The rules stay.", hunted, of=2, first=False):
            session.tune({"predators.count": 0 if hunted else max(session.opened.predators.count, 1)})
        restore_button(session, first=False)


def restore_button(session: Session, first: bool) -> None:
    if button("Restore scene", "Put every setting back as the scene was opened, and restart.", first=first):
        session.restore()


def everyday_controls(form: Form) -> None:
    imgui.separator()
    for key in EVERYDAY:
        form.slot(key, declared_at(Scene, key).label)
    if form.session.tuned.flock.rules == "vicsek":
        form.slot("vicsek.noise", "noise")
    for rule in RULES:
        imgui.spacing()
        form.widget(f"{rule}.enabled")
        imgui.same_line()
        label(rule, declared_at(Scene, rule).help)
        form.slot(f"{rule}.weight", "weight")
        swatch(color_of(rule))
        to_second_column()
        form.slot(f"{rule}.radius", "radius")
    imgui.separator()


def stage_buttons(session: Session) -> None:
    scene = session.scene
    is_plain = scene.look.stage == "plain"
    reason = why_idle(scene, "look.stage")
    imgui.begin_disabled(bool(reason))
    help = reason or "Large dark birds on a light ground, for a projector."
    pressed = button(f"{icons.ICON_FA_CHALKBOARD} Plain", help, is_plain, of=2)
    imgui.end_disabled()
    if pressed:
        own = session.opened.look.stage
        session.change({"look.stage": (own if own != "plain" else "meadow") if is_plain else "plain"})
    help = "Look straight down, or go back to the scene's own view."
    if button(f"{icons.ICON_FA_ARROWS_DOWN_TO_LINE} From above", help, is_from_above(scene), first=False):
        toggle_view_from_above(session)
