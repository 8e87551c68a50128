"""Handing a file to a text editor or a browser."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import typer

# No one command stands for "a text editor" there, and $EDITOR usually needs a terminal.
UNIX_EDITORS = (
    *("gnome-text-editor", "gedit", "kate", "kwrite", "mousepad", "xed", "pluma", "featherpad", "leafpad"),
    *("geany", "thonny", "code"),
)


def open_in_text_editor(path: Path) -> bool:
    """Returns whether there is one. This never uses the file's default action, which for a program is to run it."""
    editor = _text_editor()
    if editor:
        silence = subprocess.DEVNULL
        subprocess.Popen(
            [*editor, path.absolute()], stdin=silence, stdout=silence, stderr=silence, start_new_session=True
        )
    return bool(editor)


def open_page(path: Path) -> None:
    typer.launch(str(path.absolute()))


def _text_editor() -> list[str]:
    system = str(sys.platform)
    if system == "win32":  # by its whole path, or one in the working folder would come first
        return [str(Path(os.environ["SYSTEMROOT"], "notepad.exe"))]
    if system == "darwin":
        return ["/usr/bin/open", "-t"]
    return list(filter(None, map(shutil.which, UNIX_EDITORS)))[:1]
