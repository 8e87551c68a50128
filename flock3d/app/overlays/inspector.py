"""The card for the selection: why a bird turns, or a gizmo's settings."""

from typing import NamedTuple

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui

from flock3d.app.editing.session import Session
from flock3d.app.input.selection import Selectable, Selection
from flock3d.app.panel.form import Form
from flock3d.app.ui.containers import PictureArea, card
from flock3d.app.ui.widgets import button, disabled_if, elide, label, tooltip
from flock3d.behaviors.columns import State
from flock3d.graphics.camera_modes import FOLLOWING
from flock3d.graphics.overlays.behavior_colors import color_of
from flock3d.io.tracks.player import Replay
from flock3d.scene.labels import describe_key
from flock3d.sim.frame import Frame, Individual
from flock3d.sim.recording.columns import KINDS
from flock3d.sim.steering_report import SteeringReport

WIDTH = 19.0  # em
MAX_COVERED_FRACTION = 0.36  # of the picture's width
CAMERA_BUTTONS = {"Chase": "chase", "Its view": "eyes"}  # each one's camera mode
BUDGET_HELP = "A bird can steer only so hard. Higher rows are served first, so a lower one may get less than it wants."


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
        self._inspected: Selectable | None = None
        self._is_at_left = False
        self._was_dragged = False

    def draw(self, frame: Frame, picture: PictureArea) -> None:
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
        corner, pivot, width, max_height = self._placement(picture)
        with card("inspector", None if self._was_dragged else corner, pivot, width, max_height):
            if bird:
                self._draw_bird(bird, frame)
            elif gizmo_key:
                self._draw_gizmo(gizmo_key)
            if imgui.is_window_hovered() and imgui.is_mouse_down(0) and not imgui.is_any_item_hovered():
                self._was_dragged = True

    def _placement(self, picture: PictureArea) -> _Placement:
        """A top corner of the picture, or the foot of the panel if it would hide too much of the picture."""
        em = imgui.get_font_size()
        if picture.left and WIDTH * em > MAX_COVERED_FRACTION * picture.width:
            bottom = imgui.get_io().display_size.y - 2.4 * em
            return _Placement(ImVec2(0, bottom), ImVec2(0, 1), picture.left, bottom - 4 * em)
        is_under_caption = self._is_at_left and self._form.session.scene.compare.enabled
        top = (6.6 if is_under_caption else 3.6) * em  # below the badges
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
        self._draw_deselect_button()

    def _draw_bird(self, bird: Individual, frame: Frame) -> None:
        session = self._form.session
        _draw_headline(session, bird, frame.units.speed)
        for channel, values in bird.alone.channels.items():
            label(channel.replace("_", " "), "State that one of your rules keeps for this bird.")
            imgui.text_unformatted(", ".join(f"{value:.3g}" for value in np.ravel(values[0])))
        if frame.steering:
            _draw_steering_table(frame.steering)

        can_delete = bool(bird.species.hunts) and not session.is_replay
        button_count = 4 if can_delete else 3
        help = "Follow this bird with the camera, or stop following."
        for index, (text, mode) in enumerate(CAMERA_BUTTONS.items()):
            is_active = frame.scene.camera.mode == mode
            if button(text, help, active=is_active, remaining=button_count - index, same_line=index > 0):
                session.change({"camera.mode": "free" if is_active else mode})
        if can_delete and button("Delete", "Remove this bird (Delete).", remaining=2, same_line=True):
            self._selection.delete()
        self._draw_deselect_button()

    def _draw_deselect_button(self) -> None:
        if button("Deselect", "Clear the selection (Esc).", same_line=True):
            self._selection.select(None)


def _draw_headline(session: Session, bird: Individual, speed_unit: str) -> None:
    row = bird.alone
    species = bird.species.name
    player = session.runner.timeline
    kind = KINDS[species].capitalize() if species in KINDS else species
    name = player.name_of(int(row.ids[0])) if isinstance(player, Replay) else row.ids[0]
    state = State(row.states[0]).name.lower().replace("_", " ")
    details = f" {name}: {state} at {np.linalg.norm(row.velocities[0]):.3g} {speed_unit}"
    free_width = imgui.get_content_region_avail().x - imgui.calc_text_size(details).x
    imgui.text_unformatted(elide(kind, free_width) + details)
    if not session.is_replay and session.scene.camera.mode not in FOLLOWING:
        hint = "Drag it to see the arrows change." if session.runner.paused else "Pause, and you can drag it."
        imgui.text_disabled(hint)


def _draw_steering_table(steering: SteeringReport) -> None:
    """A row for each behaviour: its neighbours, the acceleration that it asked for, and what it was granted."""
    em = imgui.get_font_size()
    right = imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x
    columns = (7.4 * em, right - 6.2 * em, right - 3 * em)
    imgui.text_disabled("urge, m/s²")
    for heading, x in zip(("goes by", "wants", "gets"), columns, strict=True):
        imgui.same_line(x)
        imgui.text_disabled(heading)
    for contribution in steering.contributions:
        name = contribution.name
        asked = float(np.linalg.norm(contribution.asked))
        granted = float(np.linalg.norm(contribution.granted))
        imgui.color_button(f"##{name}", ImVec4(*color_of(name)), imgui.ColorEditFlags_.no_tooltip, ImVec2(0.6 * em, em))
        imgui.same_line()
        with disabled_if(not asked):
            short_name = name.removesuffix(" position")  # "heading position" does not fit
            imgui.text_unformatted(elide(short_name, columns[0] - imgui.get_cursor_pos_x()))
            tooltip(f"{name}. {BUDGET_HELP}")
            cells = (_neighbor_count(steering, name), f"{asked:.1f}", f"{granted:.1f}")
            for text, x in zip(cells, columns, strict=True):
                imgui.same_line(x)
                imgui.text_unformatted(text)


def _neighbor_count(steering: SteeringReport, behavior: str) -> str:
    if behavior not in steering.neighbors:
        return ""
    count = len(steering.neighbors[behavior])
    return "1 bird" if count == 1 else f"{count:,} birds"
