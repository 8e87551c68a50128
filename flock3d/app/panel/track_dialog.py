"""The dialog that asks how to read tracks: their first rows, with a role for each column, and a plot of the paths."""

from pathlib import Path

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui, implot

from flock3d.app.editing.files.opener import Opener, Question
from flock3d.app.panel.fields import field
from flock3d.app.ui.containers import dialog
from flock3d.app.ui.theme import ERROR, HIGHLIGHT, MUTED
from flock3d.app.ui.widgets import button, disabled_if, label, wrapped_text
from flock3d.core.declarations import declarations
from flock3d.core.errors import as_sentence
from flock3d.graphics.split_view import SIDE_COLORS
from flock3d.io.tracks.parsing.roles import NO_COLUMN
from flock3d.io.tracks.preview import TablePreview
from flock3d.scene.keys import Changes
from flock3d.scene.settings.tracks import TrackFile
from flock3d.sim.recording.arrays import TrackArrays

SIZE = (56, 42)  # em
COLUMN_WIDTH = 7.6  # em
FIELD_WIDTH = 9.0  # em
MAX_PLOTTED_POINTS = 1500
ROLE_TITLES = {
    "": "not used",
    "t": "time",
    "frame": "frame",
    "id": "animal",
    **{axis: axis for axis in "xyz"},
    "lon": "longitude",
    "lat": "latitude",
    "date": "date",
    **{f"v{axis}": f"{axis} velocity" for axis in "xyz"},
}
ABSENCES = {
    "z": "2D, with no height",
    "id": "one animal in each file",
    "frame": "each row is the next frame",
}  # by the missing role
MAIN_KEYS = {"frame_rate": "frames a second", "scale": "metres in a unit", "up": "up is"}
MORE_KEYS = ("time_unit", "dates", "point", "likelihood", "array", "rows")


class TrackDialog:
    def __init__(self, opener: Opener) -> None:
        self._opener = opener
        self._was_open = False
        self._typed: dict[str, str] = {}  # by key, until the typing ends

    def draw(self) -> None:
        question = self._opener.question
        with dialog("How to read these tracks", bool(question) and not self._was_open, SIZE) as is_open:
            if is_open and question:
                self._draw_contents(question)
            if is_open and not self._opener.question:
                imgui.close_current_popup()
        if self._was_open and not is_open:  # by Esc
            self._opener.cancel()
        self._was_open = is_open and bool(self._opener.question)

    def _draw_contents(self, question: Question) -> None:
        reading = question.reading
        imgui.begin_child("answers", ImVec2(0, -imgui.get_frame_height_with_spacing()))
        self._draw_verdict(question)
        if reading.preview:
            self._draw_table(reading.preview, question.settings)
            self._draw_absences(question.settings)
        for key, title in MAIN_KEYS.items():
            self._draw_setting(key, title, question.settings)
        if imgui.collapsing_header("More"):
            for key in MORE_KEYS:
                self._draw_setting(key, declarations(TrackFile)[key].label, question.settings)
        if reading.arrays:
            _draw_paths(reading.arrays)
        imgui.end_child()
        with disabled_if(not reading.scene or bool(self._opener.loader.activity)):
            if button("Open##tracks", "Play the tracks as they are shown here.", active=True, remaining=2):
                self._opener.accept()
        if button("Cancel", "Esc does the same.", same_line=True):
            self._opener.cancel()

    def _draw_verdict(self, question: Question) -> None:
        """It keeps two lines, so that the controls below stay put."""
        name = Path(question.source).name
        reading = question.reading
        top = imgui.get_cursor_pos_y()
        if self._opener.loader.activity:
            wrapped_text(f"Reading {name}…", MUTED)
        elif reading.problem:
            wrapped_text(f"{name} cannot be played yet: {as_sentence(reading.problem)}", ERROR)
        elif question.doubts:
            wrapped_text(f"{name}: {' '.join(question.doubts)}", HIGHLIGHT)
        else:
            wrapped_text(f"{name} is ready. Check the paths below.")
        imgui.set_cursor_pos_y(max(imgui.get_cursor_pos_y(), top + 2 * imgui.get_text_line_height_with_spacing()))

    def _draw_table(self, preview: TablePreview, settings: TrackFile) -> None:
        imgui.text_disabled("Above each column, choose what it holds.")
        row_height = imgui.get_text_line_height_with_spacing()
        height = (len(preview.rows) + 2.2) * row_height + imgui.get_frame_height_with_spacing()
        flags = imgui.TableFlags_.scroll_x | imgui.TableFlags_.borders_inner_v | imgui.TableFlags_.sizing_fixed_fit
        if not (preview.titles and imgui.begin_table("first rows", len(preview.titles), flags, ImVec2(0, height))):
            return
        for index, role in enumerate(preview.roles):
            imgui.table_next_column()
            imgui.set_next_item_width(COLUMN_WIDTH * imgui.get_font_size())
            if imgui.begin_combo(f"##role {index + 1}", ROLE_TITLES[role], imgui.ComboFlags_.height_largest):
                for other, title in ROLE_TITLES.items():
                    if imgui.selectable(title, other == role)[0]:
                        self._opener.answer(_changes_for_role(settings, index, role, other))
                imgui.end_combo()
        for row in ([title or f"column {index + 1}" for index, title in enumerate(preview.titles)], *preview.rows):
            imgui.table_next_row()
            for cell in row:
                imgui.table_next_column()
                imgui.text_unformatted(cell)
        imgui.end_table()

    def _draw_absences(self, settings: TrackFile) -> None:
        for index, (role, text) in enumerate(ABSENCES.items()):
            if index:
                imgui.same_line(spacing=imgui.get_font_size())
            changed, is_absent = imgui.checkbox(text, settings.by_role.get(role) == NO_COLUMN)
            if changed:
                self._opener.answer({f"columns.{role}": NO_COLUMN if is_absent else ""})

    def _draw_setting(self, key: str, title: str, settings: TrackFile) -> None:
        declared = declarations(TrackFile)[key]
        value = getattr(settings, key)
        label(title, declared.help)
        imgui.set_next_item_width(FIELD_WIDTH * imgui.get_font_size())
        if declared.kind == "choice":
            changed, choice = field(f"##tracks.{key}", declared, value, "", None)
            if changed:
                self._opener.answer({key: choice})
            return
        shown = f"{value:g}" if value and declared.kind == "number" else value or ""
        changed, typed = imgui.input_text_with_hint(f"##tracks.{key}", "not given", shown)
        if changed:
            self._typed[key] = typed.strip()
        if imgui.is_item_deactivated() and key in self._typed:
            self._opener.answer({key: self._typed.pop(key) or declared.default})


def _changes_for_role(settings: TrackFile, index: int, old_role: str, new_role: str) -> Changes:
    """A role that the column had by its title must be refused outright, or it would keep that too."""
    changes = {}
    if old_role:
        changes[f"columns.{old_role}"] = "" if old_role in settings.by_role and new_role else NO_COLUMN
    if new_role:
        changes[f"columns.{new_role}"] = str(index + 1)
    return changes


def _draw_paths(arrays: TrackArrays) -> None:
    units = arrays.units
    duration = f"{arrays.duration:,.1f} s" if units.time == "s" else f"{arrays.duration + 1:,.0f} frames"
    scale = {"m": "metres", "px": "pixels"}.get(units.length, "the file's own unit")
    wrapped_text(f"Tracks: {len(arrays.ids):,}, over {duration}. Lengths are in {scale}.", MUTED)
    x, y, z = np.array(arrays.positions[:, :: len(arrays.times) // MAX_PLOTTED_POINTS + 1], float)
    free = imgui.get_content_region_avail()
    size = ImVec2(0.49 * free.x, max(free.y, 9 * imgui.get_font_size()))
    flags = implot.Flags_.equal | implot.Flags_.no_inputs | implot.Flags_.no_legend | implot.Flags_.no_frame
    dots = implot.Spec(marker_size=1, marker_fill_color=ImVec4(*SIDE_COLORS[0], 1), line_weight=0)
    for title, upward in (("from above", -z), ("from the side", y)):
        if implot.begin_plot(title, size, flags):
            implot.setup_axes("", "", implot.AxisFlags_.auto_fit, implot.AxisFlags_.auto_fit)
            implot.plot_scatter("##paths", np.ascontiguousarray(x), np.ascontiguousarray(upward), spec=dots)
            implot.end_plot()
        imgui.same_line()
    imgui.new_line()
