"""Splitting a column's title, such as `Time (s)`, `pos_x_mm` or `x/cm`, into a name and a unit."""

import re
import unicodedata
from dataclasses import dataclass

from flock3d.io.tracks.parsing.units import ALL_UNITS, FRAME_UNITS

# The units that may follow a space or an underscore. Some would mislead there: `anna_h` is not a time in hours.
SUFFIX_UNITS = sorted(ALL_UNITS - {"h", "utc", "days", *FRAME_UNITS} | {"deg"})
TITLE = re.compile(
    rf"\W*(?P<name>.*?)(?:\s*[(\[](?P<bracketed>.*)[)\]]|[ _](?P<suffix>{'|'.join(SUFFIX_UNITS)})"
    rf"|\s*/\s*(?P<divisor>{'|'.join(ALL_UNITS)}))?\W*",
    re.IGNORECASE,
)
MAX_TITLE_LENGTH = 80  # characters; the rest is ignored, which bounds the pattern's backtracking


@dataclass(frozen=True)
class Column:
    index: int  # from 0; users count from 1
    title: str
    unit: str  # lower case; empty if the title names none
    name: str  # the title without its unit, case and spacing

    def __str__(self) -> str:
        return f"'{self.title}'" if self.title else f"column {self.index + 1}"

    @property
    def argument(self) -> str:
        """What to write after `--column ROLE=`: the title if it needs no quoting, or else the number."""
        return self.title if re.fullmatch(r"[\w.-]+", self.title) else str(self.index + 1)


def parse_column(index: int, title: str) -> Column:
    _, unit = split_unit(title)
    return Column(index, title.strip(' \t\r\n"#'), unit, normalize_title(title))


def normalize_title(title: str) -> str:
    """Remove the unit, case and spacing, so that `Pos X (cm)` and `pos_x` are equal."""
    name, _ = split_unit(title)
    return re.sub(r"[ _.-]", "", name.lower())


def split_unit(title: str) -> tuple[str, str]:
    """The title as written but without its unit, and the unit in lower case."""
    words = unicodedata.normalize("NFKC", title).split()
    match = TITLE.fullmatch(" ".join(words)[:MAX_TITLE_LENGTH])
    if not match:
        return "", ""
    unit = match["bracketed"] or match["suffix"] or match["divisor"] or ""
    return match["name"], unit.strip(" -").lower()
