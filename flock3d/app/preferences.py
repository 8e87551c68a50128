"""What the window remembers from one start to the next."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path
from pydantic import BaseModel, Field, ValidationError

from flock3d.core.errors import Flock3DError
from flock3d.core.files.writing import atomic_write

MIN_TEXT_SIZE = 0.8
MAX_TEXT_SIZE = 2.5
MAX_RECENT_FILES = 8

WindowGeometry = tuple[int, int, int, int]  # left, top, width and height, in screen coordinates


class Preferences(BaseModel):
    text_size: float = Field(default=1.0, ge=MIN_TEXT_SIZE, le=MAX_TEXT_SIZE)
    window: WindowGeometry | None = None
    recent: list[str] = []  # paths, the latest first
    offered_tour: bool = False
    _saved_json: str | None = None  # None unless these came from `load`; they are then never saved

    @classmethod
    def load(cls) -> "Preferences":
        """Read the preferences. A missing or damaged file silently gives the defaults."""
        loaded = cls()
        with suppress(OSError, ValidationError):
            loaded = cls.model_validate_json(_path().read_bytes())
        loaded._saved_json = loaded.model_dump_json(indent=2)
        return loaded

    def save(self) -> None:
        """Write the preferences if they have changed. A failure is not worth a message."""
        with suppress(OSError, Flock3DError, ValueError):
            text = self.model_dump_json(indent=2)
            if self._saved_json in (None, text):
                return
            self._saved_json = text
            _path().parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(_path()) as draft:
                draft.write_text(text, "utf-8")

    def add_recent(self, path: Path) -> None:
        self.recent = list(dict.fromkeys([str(path.absolute()), *self.recent]))[:MAX_RECENT_FILES]


def _path() -> Path:
    return user_config_path("flock3d", appauthor=False) / "window.json"
