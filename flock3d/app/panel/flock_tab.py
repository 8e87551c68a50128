"""The first tab: the counts, the three rules, and the most used switches."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.app.editing import commands
from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.session import Session
from flock3d.app.panel.comparison import draw_comparison_controls
from flock3d.app.panel.form import Form
from flock3d.app.panel.layout import COUNT_KEYS
from flock3d.app.panel.user_rules import draw_user_integrator, draw_user_rules
from flock3d.app.ui.widgets import button, highlighted_if, swatch, tooltip
from flock3d.core.lookup import get_setting
from flock3d.graphics.overlays.behavior_colors import color_of
from flock3d.scene.keys import Changes
from flock3d.scene.settings import RULES, Scene
from flock3d.scene.vocabulary import vocabulary_of

SUBTITLES = {"cohesion": "stay together", "alignment": "fly the same way", "separation": "don't bump"}
PRESETS = {**{f"{rule.capitalize()} alone": (rule,) for rule in RULES}, "All three": RULES}
OTHER_PULLS = ("goal.weight", "roost.weight", "curve.weight", "formation.weight")


def draw_flock_tab(form: Form, file_actions: FileActions) -> None:
    session = form.session
    say = vocabulary_of(session.scene).say
    if session.is_replay:
        if button("How the file is read…", "Its columns, frame rate, scale and up axis.", remaining=2):
            file_actions.opener.reconsider()
    else:
        _draw_main_settings(form)
        draw_user_integrator(form)
        draw_user_rules(form)
        if button(f"{icons.ICON_FA_PLUS} New rule", "Write a rule of your own, starting from a small example."):
            file_actions.rule_files.create()
        imgui.separator()
        with highlighted_if(session.lesson_control == "presets"):
            _draw_presets(session)
    if button("Restore scene", "Put every setting back as the scene was opened, and restart.", same_line=True):
        commands.restore_scene(session)
    draw_comparison_controls(session)
    imgui.text_disabled(say("Click a bird to select it." if session.is_replay else "Click a bird to see why it turns."))


def _draw_main_settings(form: Form) -> None:
    session = form.session
    scene = session.edited_scene
    say = vocabulary_of(scene).say
    for key in COUNT_KEYS:
        form.control(key, say(get_setting(Scene, key).label))
    if scene.flock.rules == "vicsek":
        form.control("vicsek.noise", "noise")
    for rule in RULES:
        imgui.spacing()
        form.widget(f"{rule}.enabled")
        imgui.same_line()
        _draw_heading(rule, say(SUBTITLES[rule]))
        middle = imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x / 2
        form.control(f"{rule}.weight", "weight", share=0.5)
        imgui.same_line(middle)
        form.control(f"{rule}.radius", "radius")
    if scene.goal.weight or session.opened_scene.goal.weight:  # a fourth pull must not go unseen
        imgui.spacing()
        _draw_heading("goal", "head one way" if any(scene.goal.direction) else "head for the ring")
        form.control("goal.weight", "weight", share=0.5)
    imgui.spacing()


def _draw_heading(rule: str, subtitle: str) -> None:
    swatch(color_of(rule))
    imgui.same_line()
    imgui.align_text_to_frame_padding()
    imgui.text_unformatted(rule.capitalize())
    imgui.same_line()
    imgui.text_disabled(subtitle)


def _draw_presets(session: Session) -> None:
    scene = session.edited_scene
    is_on = {rule: scene.get(rule).enabled and scene.get(rule).weight for rule in RULES}
    has_others = scene.predators.count or any(map(scene.get, OTHER_PULLS))
    rules_on = tuple(rule for rule in RULES if is_on[rule])
    current = next((title for title, rules in PRESETS.items() if rules == rules_on and not has_others), "Try one rule…")
    imgui.set_next_item_width((imgui.get_content_region_avail().x - imgui.get_style().item_spacing.x) / 2)
    if imgui.begin_combo("##presets", current):
        for title, rules in PRESETS.items():
            if imgui.selectable(title, title == current)[0]:
                session.edit(_preset_changes(scene, rules))
        if imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_combo()
    tooltip("One rule or all three, with no predator, goal or other pull. Restore scene brings those back.")


def _preset_changes(scene: Scene, rules: tuple[str, ...]) -> Changes:
    changes: dict[str, object] = {f"{rule}.enabled": rule in rules for rule in RULES}
    changes |= {f"{rule}.weight": scene.get(rule).weight or 1.0 for rule in rules}
    return changes | {key: 0 for key in ("predators.count", *OTHER_PULLS) if scene.get(key)}
