"""Placing the legend, scale bar, caption and labels in an image. The window and saved images share the layout."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PIL import Image

from flock3d.geometry.vectors import Indices
from flock3d.graphics.canvas import Size
from flock3d.graphics.color_scales import ColorScale
from flock3d.graphics.overlays.scale_bar import ScaleBar
from flock3d.graphics.overlays.text_images import (
    Caption,
    Label,
    Theme,
    caption_image,
    label_image,
    legend_image,
    scale_bar_image,
)

DEFAULT_TEXT_SIZE = 1 / 54  # of the image's height
MIN_TEXT_SIZE = 7  # pixels
MARGIN = 1.2  # ems
LABEL_GRID = 0.4  # ems between the places that a crowded label tries


class Rect(NamedTuple):
    """Pixels from the top left."""

    left: float
    top: float
    right: float
    bottom: float


class TextBox(NamedTuple):
    image: Image.Image
    left: int  # pixels
    top: int

    @property
    def rect(self) -> Rect:
        return Rect(self.left, self.top, self.left + self.image.width, self.top + self.image.height)


class TextLayout:
    def __init__(self, size: Size, text_size: float | None = None, covered: Iterable[Rect] = ()) -> None:
        """Labels keep out of what is `covered`, as by a card of the window."""
        self.size = size
        self.em = max(round(text_size or size[1] * DEFAULT_TEXT_SIZE), MIN_TEXT_SIZE)  # pixels
        self.covered = list(covered)
        self.boxes: list[TextBox] = []
        self._margin = round(MARGIN * self.em)

    def add_legend(self, scale: ColorScale, theme: Theme) -> None:
        """At the bottom right."""
        width, height = self.size
        image = legend_image(scale, self.em, width - 2 * self._margin, theme)
        self.boxes.append(TextBox(image, width - image.width - self._margin, height - image.height - self._margin))

    def add_scale_bar(self, bar: ScaleBar) -> None:
        """At the bottom left, or above whatever is there."""
        image = scale_bar_image(bar, self.em)
        lowest = self.size[1] - image.height - self._margin
        corners = np.array([(self._margin, top) for top in range(lowest, 0, -self.em)], int).reshape(-1, 2)
        free = self._free_corners(corners, np.array(image.size))
        self.boxes.append(TextBox(image, self._margin, int(free[0, 1]) if len(free) else lowest))

    def add_caption(self, caption: Caption) -> None:
        """Centred at the top."""
        width, _ = self.size
        image = caption_image(caption, self.em, width - 2 * self._margin)
        self.boxes.append(TextBox(image, (width - image.width) // 2, self._margin // 4))

    def add_label(self, label: Label) -> Rect | None:
        """Beside its anchor, or at the nearest free place. With no free place it is left out."""
        image = label_image(label.text, label.color, self.em)
        extent = np.array(image.size)
        direction = np.array(label.direction)
        center = label.anchor + direction * (extent / 2 + 0.3 * self.em) / max(abs(direction).max(), 1e-6)
        last_corner = self.size - extent
        if last_corner.min() < 0:
            return None
        wanted = (center - extent / 2).clip(0, last_corner).astype(int)
        free = self._free_corners(wanted[None], extent)
        if not len(free):
            steps = (np.arange(0, last + 1, round(LABEL_GRID * self.em)) for last in last_corner)
            free = self._free_corners(np.stack(np.meshgrid(*steps), axis=2).reshape(-1, 2), extent)
        if not len(free):
            return None
        self.boxes.append(TextBox(image, *free[np.square(free - wanted).sum(axis=1).argmin()].tolist()))
        return self.boxes[-1].rect

    def _free_corners(self, corners: Indices, extent: Indices) -> Indices:
        """Those of some top left corners, (N, 2), at which a box of a size overlaps nothing."""
        for left, top, right, bottom in (*self.covered, *(box.rect for box in self.boxes)):
            x, y = corners.T
            corners = corners[(x >= right) | (y >= bottom) | (x <= left - extent[0]) | (y <= top - extent[1])]
        return corners

    def paste_onto(self, image: Image.Image) -> None:
        for box in self.boxes:
            image.paste(box.image, (box.left, box.top), box.image)
