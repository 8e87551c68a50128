"""The controls for plotting the flock's measures, and comparing it with a second flock."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.app.editing import commands
from flock3d.app.editing.session import Session
from flock3d.app.ui.widgets import button, highlight_last_item, tooltip, wrapped_text
from flock3d.scene.labels import describe_change
from flock3d.scene.settings import Compare

MAX_DIFFERENCE_CHARACTERS = 90


def draw_comparison_controls(session: Session) -> None:
    scene = session.scene
    can_compare = not session.is_replay

    text = f"{icons.ICON_FA_CHART_LINE} Plots"
    if button(
        text,
        "Plot how orderly, fast and close together they are (M).",
        active=scene.measures.plots,
        remaining=2 if can_compare else 1,
    ):
        commands.toggle_plots(session)
    if session.lesson_control == "plots":
        highlight_last_item()

    text = f"{icons.ICON_FA_TABLE_COLUMNS} Side by side"
    second = "the recording beside it" if scene.compare.tracks.file else "a second flock beside it, from the same start"
    help = f"Restart this flock, with {second} (B)."
    if can_compare and button(text, help, active=scene.compare.enabled, same_line=True):
        commands.toggle_comparison(session)
    if session.lesson_control == "compare":
        highlight_last_item()

    if scene.compare.plays_tracks:
        imgui.text_disabled("The one on the right is the recording.")
    elif scene.compare.enabled:
        _draw_differences(session)


def _draw_differences(session: Session) -> None:
    overrides = session.scene.compare.set
    rules_off = Compare().set
    is_custom = overrides != rules_off
    imgui.text_disabled("The one on the right has:")
    if button("no rules", "All three rules are off on the right.", active=not is_custom, remaining=2):
        commands.compare_with(session, rules_off)
    help = "Start both alike, then change the one on the right."
    if button("changes I choose", help, active=is_custom, same_line=True):
        commands.compare_with(session, {})
    if not is_custom:
        return
    _, session.edits_second = imgui.checkbox("change only the one on the right", session.edits_second)
    tooltip("Otherwise it changes both flocks, except for the differences listed here.")
    for key, value in overrides.items():
        if imgui.small_button(f"{icons.ICON_FA_XMARK}##undo {key}"):
            session.change({"compare.set": {other: kept for other, kept in overrides.items() if other != key}})
        tooltip("Make this the same on both sides.")
        imgui.same_line()
        wrapped_text(describe_change(key, value)[:MAX_DIFFERENCE_CHARACTERS])
