"""Placing the legend, the caption and the labels in an image. The window and saved images share the layout."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from flock3d.graphics.canvas import Size
from flock3d.graphics.color_scales import ColorScale
from flock3d.graphics.overlays.text_images import Caption, Label, caption_image, label_image, legend_image

DEFAULT_TEXT_SIZE = 1 / 54  # of the image's height
MIN_TEXT_SIZE = 7  # pixels
MARGIN = 1.2  # ems
# The vertical shifts that a label tries in turn to avoid the others, in steps of 0.6 of its height.
LABEL_SHIFTS = np.array([0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5])


class TextBox(NamedTuple):
    image: Image.Image
    left: int  # pixels
    top: int

    def overlaps(self, other: "TextBox") -> bool:
        overlaps_in_x = -self.image.width < self.left - other.left < other.image.width
        overlaps_in_y = -self.image.height < self.top - other.top < other.image.height
        return overlaps_in_x and overlaps_in_y


class TextLayout:
    def __init__(self, size: Size, text_size: float | None = None) -> None:
        self.size = size
        self.em = max(round(text_size or size[1] * DEFAULT_TEXT_SIZE), MIN_TEXT_SIZE)  # pixels
        self.boxes: list[TextBox] = []
        self._margin = round(MARGIN * self.em)

    def add_legend(self, scale: ColorScale) -> None:
        """At the bottom right."""
        width, height = self.size
        image = legend_image(scale, self.em, width - 2 * self._margin)
        self.boxes.append(TextBox(image, width - image.width - self._margin, height - image.height - self._margin))

    def add_caption(self, caption: Caption) -> None:
        """Centred at the top."""
        width, _ = self.size
        image = caption_image(caption, self.em, width - 2 * self._margin)
        self.boxes.append(TextBox(image, (width - image.width) // 2, self._margin // 4))

    def add_label(self, label: Label) -> None:
        """Beside its anchor, shifted up or down to the nearest free position if there is one."""
        image = label_image(label.text, label.color, self.em)
        half_size = np.array(image.size) / 2
        direction = np.array(label.direction)
        center = label.anchor + direction * (half_size + 0.3 * self.em) / max(abs(direction).max(), 1e-6)
        shifts = LABEL_SHIFTS if direction[1] > 0 else -LABEL_SHIFTS
        corners = center - half_size + np.outer(shifts, (0, 0.6 * image.height))
        corners = corners.clip(0, self.size - 2 * half_size).astype(int)
        candidates = [TextBox(image, left, top) for left, top in corners.tolist()]
        free = (box for box in candidates if not any(map(box.overlaps, self.boxes)))
        self.boxes.append(next(free, candidates[0]))

    def paste_onto(self, image: Image.Image) -> None:
        for box in self.boxes:
            image.paste(box.image, (box.left, box.top), box.image)
