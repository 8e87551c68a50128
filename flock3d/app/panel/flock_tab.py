"""The first tab: presets, the counts, the three rules, and the most used switches."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.app.editing import commands
from flock3d.app.editing.camera_presets import is_top_view, toggle_top_view
from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.session import Session
from flock3d.app.panel.comparison import draw_comparison_controls
from flock3d.app.panel.form import Form
from flock3d.app.panel.layout import COUNT_KEYS
from flock3d.app.panel.user_rules import draw_user_rules
from flock3d.app.ui.widgets import button, disabled_if, highlighted_if, label, move_to_second_column, swatch, tooltip
from flock3d.core.lookup import get_setting
from flock3d.graphics.overlays.behavior_colors import color_of
from flock3d.scene.keys import Changes
from flock3d.scene.requirements import inactive_reason
from flock3d.scene.settings import RULES, Scene


def draw_flock_tab(form: Form, file_actions: FileActions) -> None:
    session = form.session
    if session.is_replay:
        _draw_up_axis_switch(session, file_actions)
        _draw_restore_button(session, same_line=False)
    else:
        with highlighted_if(session.lesson_control == "presets"):
            _draw_presets(session)
        _draw_main_settings(form)
        draw_user_rules(form)
    _draw_projector_buttons(session)
    draw_comparison_controls(session)
    imgui.text_disabled("Click a bird to select it." if session.is_replay else "Click a bird to see why it turns.")


def _draw_presets(session: Session) -> None:
    def preset_button(text: str, help: str, rules: tuple[str, ...], column: int) -> None:
        changes = _preset_changes(session, rules)
        scene = session.edited_scene
        is_active = all(scene.get(key) == value for key, value in changes.items() if key != "goal.weight")
        if button(text, help, active=is_active, remaining=3 - column, same_line=column > 0):
            session.edit(changes)

    for column, rule in enumerate(RULES):
        preset_button(rule.capitalize(), f"Only {rule}, with no predators and no heading position.", (rule,), column)
    preset_button("All three", "All three rules.", RULES, 0)

    has_predators = session.edited_scene.predators.count > 0
    help = "Add or remove the predators, leaving the rules as they are."
    if button("+ Predators", help, active=has_predators, remaining=2, same_line=True):
        session.edit({"predators.count": 0 if has_predators else max(session.opened_scene.predators.count, 1)})
    _draw_restore_button(session, same_line=True)


def _preset_changes(session: Session, rules: tuple[str, ...]) -> Changes:
    """Enable just these rules. A single rule is shown with nothing else acting on the flock."""
    scene = session.edited_scene
    changes: dict[str, object] = {f"{rule}.enabled": rule in rules for rule in RULES}
    changes |= {f"{rule}.weight": scene.get(rule).weight or 1.0 for rule in rules}
    if rules == RULES:
        return changes | {"goal.weight": scene.goal.weight or session.opened_scene.goal.weight}
    return changes | {"predators.count": 0, "goal.weight": 0.0}


def _draw_restore_button(session: Session, same_line: bool) -> None:
    if button("Restore scene", "Put every setting back as the scene was opened, and restart.", same_line=same_line):
        commands.restore_scene(session)


def _draw_main_settings(form: Form) -> None:
    imgui.separator()
    for key in COUNT_KEYS:
        form.control(key, get_setting(Scene, key).label)
    if form.session.edited_scene.flock.rules == "vicsek":
        form.control("vicsek.noise", "noise")
    for rule in RULES:
        imgui.spacing()
        form.widget(f"{rule}.enabled")
        imgui.same_line()
        label(rule, get_setting(Scene, rule).help)
        form.control(f"{rule}.weight", "weight")
        swatch(color_of(rule))
        move_to_second_column()
        form.control(f"{rule}.radius", "radius")
    imgui.separator()


def _draw_projector_buttons(session: Session) -> None:
    scene = session.scene
    is_plain = scene.look.stage == "plain"
    idle_reason = inactive_reason(scene, "look.stage")
    help = idle_reason or "Large dark birds on a light ground, for a projector."
    with disabled_if(bool(idle_reason)):
        if button(f"{icons.ICON_FA_CHALKBOARD} Plain", help, active=is_plain, remaining=2):
            original = session.opened_scene.look.stage
            scenic_stage = "meadow" if original == "plain" else original
            session.change({"look.stage": scenic_stage if is_plain else "plain"})
    help = "Look straight down, or go back to the scene's own view."
    if button(f"{icons.ICON_FA_ARROWS_DOWN_TO_LINE} From above", help, active=is_top_view(scene), same_line=True):
        toggle_top_view(session)


def _draw_up_axis_switch(session: Session, file_actions: FileActions) -> None:
    changed, z_is_up = imgui.checkbox("z is up in the file", session.scene.tracks.up == "z")
    tooltip("Field data mostly has z for the height, where flock3d has y.")
    if changed:
        file_actions.reopen_tracks("z" if z_is_up else "y")
