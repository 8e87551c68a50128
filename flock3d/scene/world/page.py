"""Typesetting a text on a page that covers the floor of the box, with its top toward -z. Each letter is a bird."""

import logging
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import bundled_folder, user_path
from flock3d.core.files.reading import read_text
from flock3d.geometry.glyphs import BASELINE, MISSING, advances
from flock3d.geometry.vectors import Vectors, column, columns
from flock3d.scene.world.box import Box
from flock3d.scene.world.perches import Perches
from flock3d.scene.world.solids import Solids

MAX_LETTERS = 20_000
MAX_MEGABYTES = 1
MAX_LISTED = 12  # missing characters named in the warning
LINE_SPACING = 1.45  # ems
LEFT_MARGIN, RIGHT_MARGIN, TOP_MARGIN, BOTTOM_MARGIN = 0.11, 0.05, 0.09, 0.05  # fractions of the page
OBSTACLE_MARGIN = 1.1  # ems
SHRINK_FACTOR = 0.93  # of the font size, each time that the text does not fit
MIN_FONT_SIZE = 1 / 1000  # of the page's height

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PageText:
    file: str
    lines: tuple[tuple[str, ...], ...]  # of words; an empty word stands for an extra space


@dataclass(frozen=True, eq=False)
class Page:
    text: PageText
    letters: str  # one for each bird
    homes: Perches  # one for each letter
    em: float  # m, the font size
    margin: float  # m, the x at which lines begin
    first_baseline: float  # m, along z


class _TextArea(NamedTuple):
    left: float  # m, along x
    right: float
    top: float  # m, along z
    bottom: float


@dataclass
class _Span:
    """The part of a line that is still free, up to an obstacle or the margin."""

    left: float
    right: float


def read_page_text(file: str) -> PageText:
    path = bundled_folder("scenes") / "sample.txt" if file == "sample" else user_path(file)
    text = unicodedata.normalize("NFC", read_text(path, MAX_MEGABYTES)).expandtabs(4).lstrip("\r\n").rstrip()
    # Soft hyphens, joiners and other characters of zero width are not letters.
    text = "".join(each for each in text if each.isspace() or unicodedata.category(each) not in ("Cf", "Cc"))
    letters = "".join(text.split())
    if not 0 < len(letters) <= MAX_LETTERS:
        raise Flock3DError(f"{path} has {len(letters):,} characters to fly; use a text of 1 to {MAX_LETTERS:,}")
    missing = sorted(set(letters) - advances().keys())
    if missing:
        listed = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:MAX_LISTED])
        if len(missing) > MAX_LISTED:
            listed += ", …"
        log.warning(
            "The font lacks %d of the characters in %s; a placeholder flies for: %s", len(missing), path, listed
        )
    replacements = {ord(each): MISSING for each in missing} | {ord(each): " " for each in set(text) if each.isspace()}
    lines = (line.rstrip().translate(replacements) for line in text.splitlines())
    return PageText(file, tuple(tuple(line.split(" ")) for line in lines))


def lay_out(text: PageText, em: float, box: Box, solids: Solids) -> Page:
    """Set the text at the font size `em`, or as large as fits, flowing round the solids."""
    left, _, top = box.low[:, 0].tolist()
    width, _, depth = box.size[:, 0].tolist()
    area = _TextArea(
        left=left + LEFT_MARGIN * width,
        right=-left - RIGHT_MARGIN * width,
        top=top + TOP_MARGIN * depth,
        bottom=-top - BOTTOM_MARGIN * depth,
    )
    letters = "".join(word for line in text.lines for word in line)
    em = min(em, width / 2, depth / 2)
    while True:
        height = box.center[1, 0] if box.flat else min(0.1 * em, box.center[1, 0])
        centers = _typeset(text, em, area, height, solids)
        if centers is not None:
            facings = np.tile(column((0, 0, -1)), len(letters))
            homes = Perches(columns(centers), facings, np.zeros(len(letters), int))
            return Page(text, letters, homes, em, margin=area.left, first_baseline=area.top + em)
        em *= SHRINK_FACTOR
        if em < MIN_FONT_SIZE * depth:
            raise Flock3DError(f"the text must fit on the page, and {text.file} does not: shorten it or clear the page")


def _typeset(
    text: PageText, em: float, area: _TextArea, height: float, solids: Solids
) -> list[tuple[float, float, float]] | None:
    """The centre of each letter, by greedy line breaking; None if the page runs out."""
    centers = []
    baseline = area.top + em - LINE_SPACING * em
    for line in text.lines:
        spans: list[_Span] = []  # what is left of the current line on the page
        for word in line:
            widths = [em * advances()[letter] for letter in word]
            # A word longer than half a line may be broken anywhere.
            is_breakable = sum(widths) >= (area.right - area.left) / 2
            chunks = [[width] for width in widths] if is_breakable else [widths]
            for chunk in chunks:
                while not spans or spans[0].left + sum(chunk) > spans[0].right:
                    spans = spans[1:]
                    if not spans:
                        baseline += LINE_SPACING * em
                        if baseline > area.bottom:
                            return None
                        spans = _free_spans(area, column((0, height, baseline - BASELINE * em)), em, solids)
                for width in chunk:
                    centers.append((spans[0].left + width / 2, height, baseline - BASELINE * em))
                    spans[0].left += width
            spans[0].left = min(spans[0].left + em * advances()[" "], spans[0].right)
    return centers


def _free_spans(area: _TextArea, on_line: Vectors, em: float, solids: Solids) -> list[_Span]:
    """The ranges of x in which the line of text through a point is clear of the solids, from left to right."""
    to_line, _ = solids.offsets_from_axes(on_line)
    # The plane of the letters cuts a circle from each solid. With its margin, that cuts a chord from the line.
    circle_squared = np.maximum(solids.radii**2 - to_line[1] ** 2, 0)
    blocked_radii = np.where(circle_squared > 0, np.sqrt(circle_squared) + OBSTACLE_MARGIN * em, 0)
    half_chords = np.sqrt(np.maximum(blocked_radii**2 - to_line[2] ** 2, 0))
    chords = zip(solids.bottoms[0].tolist(), half_chords.tolist(), strict=True)
    spans = []
    left = area.left
    for start, end in sorted((x - half, x + half) for x, half in chords if half):
        spans.append(_Span(left, min(start, area.right)))
        left = max(left, end)
    spans.append(_Span(left, area.right))
    return [span for span in spans if span.left < span.right]
