"""The card for the selection: why a bird turns, or a gizmo's settings."""

from typing import NamedTuple

from imgui_bundle import ImVec2, imgui

from flock3d.app.input.selection import Selectable, Selection
from flock3d.app.overlays.bird_card import BirdCard
from flock3d.app.panel.form import Form
from flock3d.app.ui.containers import PictureArea, card
from flock3d.app.ui.widgets import button
from flock3d.scene.labels import describe_key
from flock3d.sim.frame import Frame

WIDTH = 20.0  # em
MAX_COVERED_FRACTION = 0.36  # of the picture's width


class _Placement(NamedTuple):
    corner: ImVec2
    pivot: ImVec2
    width: float
    max_height: float


class Inspector:
    """Opens on the side of the picture away from the pointer, and can be dragged from there."""

    def __init__(self, form: Form, selection: Selection) -> None:
        self._form = form
        self._selection = selection
        self._bird_card = BirdCard(form.session, selection)
        self._inspected: Selectable | None = None
        self._is_at_left = False
        self._was_dragged = False

    def draw(self, frame: Frame, picture: PictureArea, panel_height: float) -> None:
        bird = frame.find(frame.scene.look.selected)
        gizmo = self._selection.gizmo
        gizmo_key = gizmo.key if gizmo else None
        inspected = frame.scene.look.selected if bird else gizmo_key
        if inspected != self._inspected:
            self._inspected = inspected
            self._was_dragged = False
            self._is_at_left = imgui.get_io().mouse_pos.x > picture.left + picture.width / 2
        if inspected is None:
            return
        corner, pivot, width, max_height = self._placement(picture, panel_height)
        with card("inspector", None if self._was_dragged else corner, pivot, width, max_height):
            if bird:
                self._bird_card.draw(bird, frame)
            elif gizmo_key:
                self._draw_gizmo(gizmo_key)
            if imgui.is_window_hovered() and imgui.is_mouse_down(0) and not imgui.is_any_item_hovered():
                self._was_dragged = True

    def _placement(self, picture: PictureArea, panel_height: float) -> _Placement:
        """A top corner of the picture, or the foot of the panel if it would hide too much of the picture."""
        em = imgui.get_font_size()
        if picture.left and WIDTH * em > MAX_COVERED_FRACTION * picture.width:
            bottom = panel_height - 2.4 * em
            return _Placement(ImVec2(0, bottom), ImVec2(0, 1), picture.left, bottom - 4 * em)
        badges = imgui.internal.find_window_by_name("badges")
        is_under_badges = self._is_at_left and badges and badges.active
        top = max(3.6 * em, badges.pos.y + badges.size.y + 0.4 * em if badges and is_under_badges else 0)
        width = min(WIDTH * em, picture.width - 2 * em)
        max_height = picture.bottom - top - em
        if self._is_at_left:
            return _Placement(ImVec2(picture.left + em, top), ImVec2(0, 0), width, max_height)
        return _Placement(ImVec2(picture.left + picture.width - em, top), ImVec2(1, 0), width, max_height)

    def _draw_gizmo(self, key: str) -> None:
        imgui.text_unformatted(describe_key(key).capitalize())
        if self._form.has(key):  # the second flock, which the panel may be editing, can lack it
            self._form.item(key)
        if button("Delete", "Remove this object (Delete).", remaining=2):
            self._selection.delete()
        if button("Close", "Select nothing (Esc).", same_line=True):
            self._selection.select(None)
