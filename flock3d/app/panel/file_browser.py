"""The file browser, for opening and for saving."""

import os
from pathlib import Path

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing.file_actions import OPENED, FileActions, Saving
from flock3d.app.editing.session import Session
from flock3d.app.preferences import Preferences
from flock3d.app.ui.widgets import button, dialog, tooltip, unquoted, wrapped
from flock3d.core.files import is_path, user_path

SIZE = (42, 28)  # font sizes


class Browser:
    def __init__(self, session: Session, file_actions: FileActions, preferences: Preferences) -> None:
        self._session, self._file_actions, self._preferences = session, file_actions, preferences
        self._opens = self._saves = False  # at the next frame; and whether it is for saving
        self._folder, self._name, self._saving = Path(), "", Saving()
        self._folders: list[str] = []
        self._files: list[str] = []
        self._trouble, self._wants_keys = "", False

    def to_open(self) -> None:
        self._opens, self._saves, self._name = True, False, ""
        self._go_to(self._folder)

    def to_save(self) -> None:
        saved = self._file_actions.own_file
        self._opens, self._saves, self._name = True, True, saved.name if saved else "my-scene.toml"
        self._go_to(saved.parent if saved else self._folder)

    def save(self) -> None:
        """It asks only the first time."""
        if not self._file_actions.save_again():
            self.to_save()

    def draw(self) -> None:
        opens, self._opens = self._opens, False
        with dialog(("Save" if self._saves else "Open") + "###browser", opens, SIZE) as is_open:
            if is_open:
                self._contents()

    def _contents(self) -> None:
        self._places()
        rows_below = 2 + self._saves
        imgui.begin_child(
            "entries", ImVec2(0, -rows_below * imgui.get_frame_height_with_spacing()), imgui.ChildFlags_.borders
        )
        chosen = self._entries()
        imgui.end_child()
        imgui.set_next_item_width(-1)
        if self._wants_keys and not imgui.is_any_mouse_down():
            self._wants_keys = False
            imgui.set_keyboard_focus_here()
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
        entered, typed = imgui.input_text_with_hint("##file name", "a name, or a whole path", self._name, flags)
        self._name = typed if entered or imgui.is_item_active() else self._name
        if self._saves:
            self._what_to_save()
        imgui.begin_disabled(not unquoted(self._name))
        chosen |= button("Save##file" if self._saves else "Open##file", "Enter does the same.", lit=True, of=2)
        imgui.end_disabled()
        if button("Cancel", "Esc does the same.", first=False):
            imgui.close_current_popup()
        if (chosen or entered) and is_path(name := unquoted(self._name)) and name:
            self._choose(self._folder / user_path(name))

    def _places(self) -> None:
        places = {
            f"{icons.ICON_FA_ARROW_UP} Up": (self._folder.parent, "The folder above."),
            f"{icons.ICON_FA_HOUSE} Home": (user_path("~"), "Your home folder."),
            f"{icons.ICON_FA_FOLDER_OPEN} Working folder": (Path(), "Where flock3d was started."),
        }
        for place, (title, (folder, help)) in enumerate(places.items()):
            if button(title, help, of=3 - place, first=not place):
                self._go_to(folder)
        wrapped(str(self._folder).encode(errors="replace").decode())

    def _entries(self) -> bool:
        """Returns whether a file was double-clicked."""
        recent = [] if self._saves else self._preferences.recent
        rows = [(icons.ICON_FA_CLOCK_ROTATE_LEFT, path) for path in recent]
        rows += [(icons.ICON_FA_FOLDER, name) for name in self._folders] + [
            (icons.ICON_FA_FILE, name) for name in self._files
        ]
        if self._trouble:
            wrapped(self._trouble)
        clipper, chosen = imgui.ListClipper(), False
        clipper.begin(len(rows))
        while clipper.step():
            for index in range(clipper.display_start, clipper.display_end):
                icon, name = rows[index]
                clicked = imgui.selectable(
                    f"##entry {index}", name == self._name, imgui.SelectableFlags_.allow_double_click
                )[0]
                tooltip("A recent file.") if index < len(recent) else None
                imgui.same_line()
                imgui.text_unformatted(f"{icon}  {name}")  # as a label, a name with ## would be cut short
                if clicked and icon == icons.ICON_FA_FOLDER and not imgui.is_mouse_double_clicked(0):
                    self._go_to(self._folder / name)
                elif clicked and icon != icons.ICON_FA_FOLDER:
                    chosen, self._name = imgui.is_mouse_double_clicked(0) and name == self._name, name
        return chosen

    def _what_to_save(self) -> None:
        as_take, with_moves = self._saving
        as_take &= not imgui.radio_button("the settings", not as_take)
        tooltip("The scene as it now is, to start afresh from.")
        imgui.same_line()
        as_take |= imgui.radio_button("a take", as_take)
        tooltip("This run with all that you did to it, to replay it exactly.")
        if as_take:
            imgui.same_line()
            _, with_moves = imgui.checkbox("with the camera's moves", with_moves)
        self._saving = Saving(as_take, with_moves)

    def _choose(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112 - it does not raise on a name that is too long
            self._name = ""
            self._go_to(path)
            return
        imgui.close_current_popup()
        self._file_actions.save(str(path), self._saving) if self._saves else self._file_actions.open(str(path))

    def _go_to(self, folder: Path) -> None:
        endings = ".toml" if self._saves else OPENED
        self._folders, self._files, self._trouble, self._wants_keys = [], [], "", True
        try:
            self._folder = folder.resolve()
            # A name that is not Unicode cannot be shown.
            shown = [each for each in os.scandir(self._folder) if each.name[0] != "." and each.name.isprintable()]
            for entry in sorted(shown, key=lambda each: each.name.lower()):
                if os.path.isdir(entry):  # noqa: PTH112 - nor on one that may not be looked at
                    self._folders.append(entry.name)
                elif entry.name.lower().endswith(endings):
                    self._files.append(entry.name)
        except OSError as error:
            self._trouble = f"This folder cannot be read: {error.strerror}."
