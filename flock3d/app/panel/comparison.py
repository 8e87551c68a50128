"""Measuring the flock, and comparing it with a second."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.session import Session
from flock3d.app.ui.widgets import button, outline, tooltip, wrapped
from flock3d.scene.labels import in_words
from flock3d.scene.settings import Compare

MOST_LISTED = 90  # characters of a difference


def switches(session: Session) -> None:
    scene, alone = session.scene, session.is_replay
    if button(f"{icons.ICON_FA_CHART_LINE} Plots", "Plot the flock's measures (M).", scene.measures.plots, 2 - alone):
        session.toggle_plots()
    if session.lesson_control == "plots":
        outline()
    help = "Start again with a second flock beside this one, from the same seed (B)."
    if not alone and button(f"{icons.ICON_FA_TABLE_COLUMNS} Side by side", help, scene.compare.enabled, first=False):
        session.toggle_comparison()
    if session.lesson_control == "compare":
        outline()
    if scene.compare.enabled:
        _differences(session)


def save_buttons(file_actions: FileActions) -> None:
    if button("Save CSV", "Save the measures so far as a table, in the working folder.", of=2):
        file_actions.save_measures(".csv")
    if button("Save PNG", "Save the measures so far as a plot, in the working folder.", first=False):
        file_actions.save_measures(".png")


def _differences(session: Session) -> None:
    changes = session.scene.compare.set
    rules_off = changes == Compare().set
    if button("Right: rules off", "The flock on the right has all three rules off.", rules_off, of=2):
        session.compare_with(Compare().set)
    if button("Right: my change", "Start both alike, then change the one on the right.", not rules_off, first=False):
        session.compare_with({})
    if rules_off:
        return
    _, session.tunes_second = imgui.checkbox("the panel changes only the right", session.tunes_second)
    tooltip("Otherwise it changes both, but for the differences listed here.")
    for key, value in changes.items():
        if imgui.small_button(f"{icons.ICON_FA_XMARK}##undo {key}"):
            session.change({"compare.set": {name: kept for name, kept in changes.items() if name != key}})
        tooltip("Make this the same on both sides.")
        imgui.same_line()
        wrapped(in_words(key, value)[:MOST_LISTED])
