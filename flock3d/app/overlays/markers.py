"""Names in the window's picture: a pointer to each predator, and the labels of the goal and the marks."""

import math
from typing import NamedTuple

import numpy as np
from imgui_bundle import ImVec2, imgui

from flock3d.app.input.viewport import Viewport
from flock3d.app.ui.widgets import font_size
from flock3d.graphics.appearance import magnification
from flock3d.graphics.camera_modes import subject
from flock3d.graphics.overlays.guides import goal_positions
from flock3d.scene.camera.orbit import Point
from flock3d.scene.vocabulary import name_of_kind
from flock3d.sim.frame import Frame

MAX_PREDATORS = 20  # of a species; more are not hard to find
MAX_NAMED = 3
OBVIOUS_SPAN = 5.0  # em; a predator that is larger on screen needs no pointer
EDGE_MARGIN = 0.5  # em
PREDATOR_COLOR = imgui.IM_COL32(255, 106, 43, 255)
PREDATOR_TEXT_COLOR = imgui.IM_COL32(255, 190, 150, 255)
GOAL_COLOR = imgui.IM_COL32(255, 240, 200, 230)
TAG_COLOR = imgui.IM_COL32(22, 26, 33, 150)
NAME_SIZE = 0.87  # em


class _Name(NamedTuple):
    text: str
    center: Point  # (2,) in the window
    color: int


def draw_markers(frame: Frame, viewport: Viewport) -> None:
    width, height = viewport.size
    draw_list = imgui.get_background_draw_list()
    draw_list.push_clip_rect(ImVec2(viewport.left, 0), ImVec2(viewport.left + width, height))
    pointers = predator_pointers(frame, viewport, imgui.get_font_size()) if frame.scene.look.mark_predators else []
    with font_size(NAME_SIZE * imgui.get_font_size()):
        names = [_draw_pointer(*pointer) for pointer in pointers]
        if frame.scene.look.guides is not False:
            names += _guide_names(frame, viewport)
        if frame.steering is None:  # a selected bird's arrows have labels of their own
            _draw_names(names)
    draw_list.pop_clip_rect()


def predator_pointers(frame: Frame, viewport: Viewport, em: float) -> list[tuple[Point, Point, str]]:
    """The tip of each in the window, the way that it points, and its name: from above, or outward at an edge."""
    camera = viewport.camera
    half_size = np.array(viewport.size) / 2
    limits = np.maximum(half_size - EDGE_MARGIN * em, 1)
    followed = subject(frame)
    pointers = []
    for birds, species in frame.groups:
        if not species.hunts or len(birds) > MAX_PREDATORS:
            continue
        name = name_of_kind(frame.scene, species) if len(birds) <= MAX_NAMED else ""
        drawn_span = species.model.size * magnification(frame, species, camera)
        for bird_id, position in zip(birds.ids, birds.positions, strict=True):
            if bird_id in frame.hidden_ids or (followed and followed.birds.ids[followed.row] == bird_id):
                continue
            (on_screen,), (depth,) = camera.project([position])
            offset = on_screen * (1, -1) * half_size[1]
            span = drawn_span * half_size[1] / (camera.tan_half_fov * max(depth, 1e-9))
            overshoot = max(abs(offset / limits).max(), 1e-9)
            if depth <= 0 or overshoot > 1:
                direction = offset / np.linalg.norm(offset) if offset.any() else np.array([0, 1.0])
                pointers.append((offset / overshoot, direction, name))
            elif span < OBVIOUS_SPAN * em:
                side = 1.0 if offset[1] > 4 * em - half_size[1] else -1.0  # from below at the top of the picture
                direction = np.array([0, side])
                pointers.append((offset - (0.4 * span + 0.4 * em) * direction, direction, name))
    center = half_size + np.array([viewport.left, 0])
    return [(center + offset, direction, name) for offset, direction, name in pointers]


def _draw_pointer(tip: Point, direction: Point, name: str) -> _Name:
    em = imgui.get_font_size()
    base = tip - 0.7 * em * direction
    across = 0.4 * em * direction[::-1] * (1, -1)
    left, right = ImVec2(*(base + across)), ImVec2(*(base - across))
    imgui.get_background_draw_list().add_triangle_filled(ImVec2(*tip), left, right, PREDATOR_COLOR)
    reach = math.hypot(*(_tag_size(name) * direction)) / 2 + 0.1 * em
    return _Name(name, base - reach * direction, PREDATOR_TEXT_COLOR)


def _guide_names(frame: Frame, viewport: Viewport) -> list[_Name]:
    goals = sorted(goal_positions(frame))
    points = [*goals, *(frame.world.box.on_plane(mark.position) for mark in frame.scene.marks)]
    texts = ["goal"] * len(goals) + [mark.when for mark in frame.scene.marks]
    width, height = viewport.size
    on_screen, depths = viewport.camera.project(np.array(points).reshape(-1, 3))
    below_ring = np.array([viewport.left + width / 2, 0.51 * height + 0.8 * imgui.get_font_size()])
    centers = below_ring + on_screen * (1, -1) * height / 2
    return [
        _Name(text, center, GOAL_COLOR) for text, center, depth in zip(texts, centers, depths, strict=True) if depth > 0
    ]


def _draw_names(names: list[_Name]) -> None:
    """Each on a dark tag. One that would overlap an earlier one is left out."""
    draw_list = imgui.get_background_draw_list()
    drawn: list[tuple[Point, Point]] = []
    for text, center, color in names:
        size = _tag_size(text)
        if not text or any((abs(center - other) < (size + other_size) / 2).all() for other, other_size in drawn):
            continue
        drawn.append((center, size))
        draw_list.add_rect_filled(ImVec2(*(center - size / 2)), ImVec2(*(center + size / 2)), TAG_COLOR, size[1] / 3)
        draw_list.add_text(ImVec2(*center) - imgui.calc_text_size(text) / 2, color, text)


def _tag_size(text: str) -> Point:
    size, em = imgui.calc_text_size(text), imgui.get_font_size()
    return np.array([size.x + 0.6 * em, size.y + 0.15 * em])
