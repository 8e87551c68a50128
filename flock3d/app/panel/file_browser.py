"""The dialog for opening and saving files."""

import os
from enum import Enum
from pathlib import Path

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.files.formats import OPENABLE_SUFFIXES, SCENE_SUFFIX
from flock3d.app.editing.files.saving import SaveOptions
from flock3d.app.preferences import Preferences
from flock3d.app.ui.containers import dialog
from flock3d.app.ui.widgets import button, disabled_if, label, strip_quotes, tooltip, wrapped_text
from flock3d.core.files.paths import is_path, user_path

SIZE = (42, 28)  # em


class EntryKind(Enum):
    """The value is its icon."""

    RECENT = icons.ICON_FA_CLOCK_ROTATE_LEFT
    FOLDER = icons.ICON_FA_FOLDER
    FILE = icons.ICON_FA_FILE


class FileBrowser:
    def __init__(self, file_actions: FileActions, preferences: Preferences) -> None:
        self._file_actions = file_actions
        self._preferences = preferences
        self._should_open = False
        self._is_saving = False
        self._save_options = SaveOptions()
        self._folder = Path()
        self._entries: list[tuple[EntryKind, str]] = []
        self._listing_error = ""
        self._file_name = ""
        self._wants_focus = False

    def ask_to_open(self) -> None:
        self._show(is_saving=False, folder=self._folder, file_name="")

    def ask_to_save(self) -> None:
        current = self._file_actions.current_file
        self._save_options = self._save_options._replace(description=self._file_actions.saver.description)
        if current:
            self._show(is_saving=True, folder=current.parent, file_name=current.name)
        else:
            self._show(is_saving=True, folder=self._folder, file_name="my-scene.toml")

    def save(self) -> None:
        """Repeat the last save if possible, and otherwise ask."""
        if not self._file_actions.saver.save_again():
            self.ask_to_save()

    def draw(self) -> None:
        should_open = self._should_open
        self._should_open = False
        with dialog(f"{self._verb}###browser", should_open, SIZE) as is_open:
            if is_open:
                self._draw_contents()

    @property
    def _verb(self) -> str:
        return "Save" if self._is_saving else "Open"

    def _show(self, is_saving: bool, folder: Path, file_name: str) -> None:
        self._should_open = True
        self._is_saving = is_saving
        self._file_name = file_name
        self._go_to(folder)

    def _draw_contents(self) -> None:
        self._draw_folder_buttons()
        rows_below = 4 if self._is_saving else 2
        list_size = ImVec2(0, -rows_below * imgui.get_frame_height_with_spacing())
        imgui.begin_child("entries", list_size, imgui.ChildFlags_.borders)
        confirmed = self._draw_entries()
        imgui.end_child()
        confirmed |= self._draw_name_field()
        if self._is_saving:
            self._draw_save_options()

        name = strip_quotes(self._file_name)
        with disabled_if(not name):
            confirmed |= button(f"{self._verb}##file", "Enter does the same.", active=True, remaining=2)
        if button("Cancel", "Esc does the same.", same_line=True):
            imgui.close_current_popup()
        if confirmed and name and is_path(name):
            self._choose(self._folder / user_path(name))

    def _draw_folder_buttons(self) -> None:
        buttons = (
            (f"{icons.ICON_FA_ARROW_UP} Up", "The parent folder.", self._folder.parent),
            (f"{icons.ICON_FA_HOUSE} Home", "Your home folder.", user_path("~")),
            (f"{icons.ICON_FA_FOLDER_OPEN} Working folder", "Where flock3d was started.", Path()),
        )
        for index, (text, help, folder) in enumerate(buttons):
            if button(text, help, remaining=len(buttons) - index, same_line=index > 0):
                self._go_to(folder)
        wrapped_text(str(self._folder).encode(errors="replace").decode())  # imgui takes only valid Unicode

    def _draw_entries(self) -> bool:
        """Returns whether a file was double-clicked."""
        recent = [] if self._is_saving else [(EntryKind.RECENT, path) for path in self._preferences.recent]
        entries = recent + self._entries
        if self._listing_error:
            wrapped_text(self._listing_error)
        confirmed = False
        clipper = imgui.ListClipper()
        clipper.begin(len(entries))
        while clipper.step():
            for index in range(clipper.display_start, clipper.display_end):
                confirmed |= self._draw_entry(index, *entries[index])
        return confirmed

    def _draw_entry(self, index: int, kind: EntryKind, name: str) -> bool:
        was_selected = name == self._file_name
        clicked, _ = imgui.selectable(f"##entry {index}", was_selected, imgui.SelectableFlags_.allow_double_click)
        if kind is EntryKind.RECENT:
            tooltip("A recent file.")
        imgui.same_line()
        imgui.text_unformatted(f"{kind.value}  {name}")  # as the selectable's label, a name would end at any ##
        if not clicked:
            return False
        is_double_click = imgui.is_mouse_double_clicked(0)
        if kind is not EntryKind.FOLDER:
            self._file_name = name
            return is_double_click and was_selected
        if not is_double_click:  # whose first click has already entered a folder
            self._go_to(self._folder / name)
        return False

    def _draw_name_field(self) -> bool:
        """Returns whether Enter was pressed."""
        imgui.set_next_item_width(-1)
        if self._wants_focus and not imgui.is_any_mouse_down():
            self._wants_focus = False
            imgui.set_keyboard_focus_here()
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
        entered, typed = imgui.input_text_with_hint("##file name", "a name, or a whole path", self._file_name, flags)
        if entered or imgui.is_item_active():
            self._file_name = typed
        return entered

    def _draw_save_options(self) -> None:
        as_take, with_camera_moves, description = self._save_options
        label("description", "It is shown when the scene opens, so check that it is still true.")
        _, description = imgui.input_text_with_hint("##description", "one line about it", description or "")
        label("save", "What the file holds.")
        if imgui.radio_button("only the settings", not as_take):
            as_take = False
        tooltip("The current settings, as a scene that starts afresh.")
        imgui.same_line()
        if imgui.radio_button("an exact replay", as_take):
            as_take = True
        tooltip("A take: this run with all your changes, to replay it exactly.")
        if as_take:
            imgui.same_line()
            _, with_camera_moves = imgui.checkbox("with the camera", with_camera_moves)
        self._save_options = SaveOptions(as_take, with_camera_moves, description)

    def _choose(self, path: Path) -> None:
        if _is_folder(path):
            self._file_name = ""
            self._go_to(path)
            return
        imgui.close_current_popup()
        if self._is_saving:
            self._file_actions.saver.save(str(path), self._save_options)
        else:
            self._file_actions.open(str(path))

    def _go_to(self, folder: Path) -> None:
        self._entries = []
        self._listing_error = ""
        self._wants_focus = True
        try:
            self._folder = folder.resolve()
            self._entries = _list_folder(self._folder, (SCENE_SUFFIX,) if self._is_saving else OPENABLE_SUFFIXES)
        except OSError as error:
            self._listing_error = f"This folder cannot be read: {error.strerror}."


def _list_folder(folder: Path, suffixes: tuple[str, ...]) -> list[tuple[EntryKind, str]]:
    """Subfolders and then files, without hidden names or those that are not valid Unicode."""
    visible = [entry.name for entry in folder.iterdir() if not entry.name.startswith(".") and entry.name.isprintable()]
    folders = []
    files = []
    for name in sorted(visible, key=str.lower):
        if _is_folder(folder / name):
            folders.append((EntryKind.FOLDER, name))
        elif name.lower().endswith(suffixes):
            files.append((EntryKind.FILE, name))
    return folders + files


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises if the name is too long, or access is denied
