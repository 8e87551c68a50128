"""What the window remembers from one start to the next."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path
from pydantic import BaseModel, Field, ValidationError

from flock3d.core.errors import Flock3DError
from flock3d.core.files import replacing

TEXT_SIZES = (0.8, 2.5)
MOST_RECENT = 8


class Preferences(BaseModel):
    text_size: float = Field(default=1.0, ge=TEXT_SIZES[0], le=TEXT_SIZES[1])
    window: tuple[int, int, int, int] | None = None  # left, top, width and height, in the desktop's units
    recent: list[str] = []  # files, the latest first
    offered_tour: bool = False
    _on_disk: str | None = None  # None for those that were not loaded, and are not kept

    @classmethod
    def load(cls) -> "Preferences":
        """They are not worth a message: without them the window is as on a first start."""
        loaded = cls()
        with suppress(OSError, ValidationError):
            loaded = cls.model_validate_json(_file().read_bytes())
        loaded._on_disk = loaded.model_dump_json(indent=2)
        return loaded

    def keep(self) -> None:
        """Write them, if they have changed."""
        with suppress(OSError, Flock3DError, ValueError):
            if self._on_disk not in (None, text := self.model_dump_json(indent=2)):
                self._on_disk = text
                _file().parent.mkdir(parents=True, exist_ok=True)
                with replacing(_file()) as draft:
                    draft.write_text(text, "utf-8")

    def note_file(self, path: Path) -> None:
        self.recent = list(dict.fromkeys([str(path.absolute()), *self.recent]))[:MOST_RECENT]


def _file() -> Path:
    return user_config_path("flock3d", appauthor=False) / "window.json"
