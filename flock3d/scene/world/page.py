"""A text, set in lines on a page that covers the floor of the box. Its top is toward -z."""

import logging
import unicodedata
from dataclasses import dataclass

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.core.files import bundled, read_text, user_path
from flock3d.geometry.glyphs import BASELINE, MISSING, advances
from flock3d.geometry.vectors import Vectors, column, columns
from flock3d.scene.world.box import Box
from flock3d.scene.world.perches import Perches
from flock3d.scene.world.solids import Solids

MOST_LETTERS = 20_000
MOST_MEGABYTES = 1
LINE_SPACING = 1.45  # ems
MARGINS = (0.11, 0.05, 0.09, 0.05)  # left, right, top and bottom, as shares of the page
ROUND_OBSTACLES = 1.1  # ems left free
SHRINK = 0.93  # each time that the text does not fit
SMALLEST_TYPE = 1 / 1000  # of the page's height

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Writing:
    file: str
    lines: tuple[tuple[str, ...], ...]  # of words; an empty word is one more space


@dataclass(frozen=True, eq=False)
class Page:
    writing: Writing
    letters: str  # one for each bird
    homes: Perches
    em: float  # m, the type size
    margin: float  # m, the x at which lines begin
    first_baseline: float  # m, its z


def read_writing(file: str) -> Writing:
    path = bundled("scenes") / "sample.txt" if file == "sample" else user_path(file)
    text = unicodedata.normalize("NFC", read_text(path, MOST_MEGABYTES)).expandtabs(4).lstrip("\r\n").rstrip()
    # Soft hyphens, joiners and other marks that take no room are not letters.
    text = "".join(each for each in text if each.isspace() or unicodedata.category(each) not in ("Cf", "Cc"))
    letters = "".join(text.split())
    if not 0 < len(letters) <= MOST_LETTERS:
        raise Flock3DError(f"{path} has {len(letters):,} characters to fly; use a text of 1 to {MOST_LETTERS:,}")
    if lacking := sorted(set(letters) - advances().keys()):
        listed = ", ".join(f"{each} (U+{ord(each):04X})" for each in lacking[:12]) + ", …" * (len(lacking) > 12)
        log.warning("The font lacks %d of the characters in %s; a stand-in flies for: %s", len(lacking), path, listed)
    stand_ins = {ord(each): MISSING for each in lacking} | {ord(each): " " for each in set(text) if each.isspace()}
    return Writing(file, tuple(tuple(line.rstrip().translate(stand_ins).split(" ")) for line in text.splitlines()))


def lay_out(writing: Writing, em: float, box: Box, solids: Solids) -> Page:
    """Set the text as large as fits, flowing round the solids."""
    (left, _, top), (width, _, depth) = box.low[:, 0].tolist(), box.size[:, 0].tolist()
    area = (left + MARGINS[0] * width, -left - MARGINS[1] * width, top + MARGINS[2] * depth, -top - MARGINS[3] * depth)
    letters = "".join(word for line in writing.lines for word in line)
    em = min(em, width / 2, depth / 2)
    while True:
        height = box.center[1, 0] if box.flat else min(0.1 * em, box.center[1, 0])
        if (places := _set(writing, em, area, height, solids)) is not None:
            facings = np.tile(column((0, 0, -1)), len(letters))
            homes = Perches(columns(places), facings, np.zeros(len(letters), int))
            return Page(writing, letters, homes, em, area[0], area[2] + em)
        em *= SHRINK
        if em < SMALLEST_TYPE * depth:
            raise Flock3DError(
                f"the text must fit on the page, and {writing.file} does not: shorten it or clear the page"
            )


def _set(
    writing: Writing, em: float, area: tuple[float, ...], height: float, solids: Solids
) -> list[tuple[float, ...]] | None:
    """The middle of each letter, or None if the page runs out."""
    left, right, top, bottom = area
    places: list[tuple[float, ...]] = []
    baseline = top + em - LINE_SPACING * em
    for line in writing.lines:
        stretches: list[list[float]] = []
        fresh_line = True
        for word in line:
            widths = [em * advances()[letter] for letter in word]
            # A word too long for half a line may be broken anywhere.
            for piece in [widths] if sum(widths) < (right - left) / 2 else [[each] for each in widths]:
                while fresh_line or stretches[0][0] + sum(piece) > stretches[0][1]:
                    stretches, fresh_line = stretches[1:], False
                    while not stretches:
                        baseline += LINE_SPACING * em
                        if baseline > bottom:
                            return None
                        stretches = _free_stretches(
                            left, right, column((0, height, baseline - BASELINE * em)), em, solids
                        )
                for each in piece:
                    places.append((stretches[0][0] + each / 2, height, baseline - BASELINE * em))
                    stretches[0][0] += each
            stretches[0][0] = min(stretches[0][0] + em * advances()[" "], stretches[0][1])
    return places


def _free_stretches(left: float, right: float, on_line: Vectors, em: float, solids: Solids) -> list[list[float]]:
    """The ranges of x in which a line of text is clear of the solids."""
    to_line, _ = solids.offsets_from_axes(on_line)
    cut_squared = np.maximum(solids.radii**2 - to_line[1] ** 2, 0)
    reach = (np.sqrt(cut_squared) + ROUND_OBSTACLES * em) * (cut_squared > 0)
    halves = np.sqrt(np.maximum(reach**2 - to_line[2] ** 2, 0))
    stretches = []
    for middle, half in sorted(
        zip(solids.bottoms[0].tolist(), halves.tolist(), strict=True), key=lambda cut: cut[0] - cut[1]
    ):
        if half:
            stretches.append([left, min(middle - half, right)])
            left = max(left, middle + half)
    return [stretch for stretch in [*stretches, [left, right]] if stretch[0] < stretch[1]]
