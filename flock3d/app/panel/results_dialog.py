"""The dialog with a lesson's table of results."""

from imgui_bundle import ImVec2, imgui

from flock3d.app.lessons.results import table_of
from flock3d.app.lessons.trials import Trials
from flock3d.app.ui.containers import dialog
from flock3d.app.ui.theme import MUTED
from flock3d.app.ui.widgets import button, disabled_if, wrapped_text

SIZE = (54, 26)  # em
NOTE = (
    "Each number is an average over the time shown. The same trial again adds no row. If you close the window without "
    "saving the table, it is saved for you."
)
TEXT_COLUMNS = 2  # the first ones, which share the width that the numbers leave


def draw_results_dialog(trials: Trials) -> None:
    should_open, trials.wants_table = trials.wants_table, False
    with dialog("Results", should_open, SIZE) as is_open:
        if not is_open:
            return
        imgui.begin_child("rows", ImVec2(0, -imgui.get_frame_height_with_spacing()))
        if trials.results:
            _draw_table(*table_of(trials.results))
            wrapped_text(NOTE, MUTED)
        else:
            wrapped_text("Each trial that you run adds a row here.")
        imgui.end_child()
        with disabled_if(not trials.results):
            saves_table = button(
                "Save the table", "As a CSV file for a spreadsheet, in the working folder.", remaining=3
            )
        saves_sheet = button(
            "Worksheet", "Save the lesson and this table as a page to print.", remaining=2, same_line=True
        )
        if saves_table:
            trials.save_table()
        if saves_sheet:
            trials.save_worksheet()
        if button("Close##results", "Esc does the same.", same_line=True) or saves_table or saves_sheet:
            imgui.close_current_popup()


def _draw_table(titles: list[str], *rows: list[str]) -> None:
    if not imgui.begin_table("results", len(titles), imgui.TableFlags_.borders | imgui.TableFlags_.row_bg):
        return
    flags = imgui.TableColumnFlags_
    for index, title in enumerate(titles):
        imgui.table_setup_column(title, flags.width_stretch if index < TEXT_COLUMNS else flags.width_fixed)
    imgui.table_headers_row()
    for row in rows:
        for index, cell in enumerate(row):
            imgui.table_next_column()
            (wrapped_text if index < TEXT_COLUMNS else imgui.text_unformatted)(cell)
    imgui.end_table()
