"""The card over the picture for what is selected: why a bird turns, or a thing's settings."""

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui

from flock3d.app.editing.session import Session
from flock3d.app.input.pointer import Pointer
from flock3d.app.panel.form import Form
from flock3d.app.ui.widgets import Area, button, floating, label, shortened, tooltip
from flock3d.behaviors.columns import State
from flock3d.graphics.debug_draw import color_of
from flock3d.graphics.director import FOLLOWING
from flock3d.io.tracks.player import Replay
from flock3d.scene.labels import name_of_key
from flock3d.sim.frame import Frame, Individual
from flock3d.sim.inspection import SteeringDebug
from flock3d.sim.recording.columns import KINDS

WIDTH = 19.0  # font sizes
MOST_HIDDEN = 0.36  # of the picture's width
HELP = "A bird can steer only so hard. The top urges are served first, so a lower one may get less than it wants."


class Inspector:
    def __init__(self, form: Form, pointer: Pointer) -> None:
        self._form, self._pointer = form, pointer
        self._chosen: object = None
        self._is_at_left = self._was_dragged = False

    def draw(self, frame: Frame, picture: Area) -> None:
        """It opens on the side of the picture that the pointer is not on, and can be dragged from there."""
        pointer, found = self._pointer, frame.find(frame.scene.look.selected)
        key = pointer.selected if pointer.selected in pointer.things else None
        chosen = frame.scene.look.selected if found else key
        if chosen != self._chosen:
            self._chosen, self._was_dragged = chosen, False
            self._is_at_left = imgui.get_io().mouse_pos.x > picture.left + picture.width / 2
        if chosen is None:
            return
        with floating("inspector", *self._place(picture), is_placed=not self._was_dragged):
            if found:
                _bird(self._form.session, frame, found, pointer)
            elif key:
                _thing(self._form, key, pointer)
            self._was_dragged |= (
                imgui.is_window_hovered() and imgui.is_mouse_down(0) and not imgui.is_any_item_hovered()
            )

    def _place(self, picture: Area) -> tuple[ImVec2, ImVec2, float, float]:
        """Its corner, which corner that is, its width and its greatest height. Where it would hide too much of the
        picture, it lies over the foot of the panel.
        """
        em, left = imgui.get_font_size(), self._is_at_left
        if picture.left and WIDTH * em > MOST_HIDDEN * picture.width:
            bottom = imgui.get_io().display_size.y - 2.4 * em
            return ImVec2(0, bottom), ImVec2(0, 1), picture.left, bottom - 4 * em
        top = (3.6 + 3 * (left and self._form.session.scene.compare.enabled)) * em  # below the badges
        corner = ImVec2(picture.left + em if left else picture.left + picture.width - em, top)
        return corner, ImVec2(not left, 0), min(WIDTH * em, picture.width - 2 * em), picture.bottom - top - em


def _bird(session: Session, frame: Frame, found: Individual, pointer: Pointer) -> None:
    _headline(session, found, frame.units.speed)
    for channel, values in found.alone.channels.items():
        label(channel.replace("_", " "), "What a rule of yours remembers for this bird.")
        imgui.text_unformatted(", ".join(f"{value:.3g}" for value in np.ravel(values[0])))
    if frame.steering:
        _contributions(frame.steering)
    can_go = bool(found.species.hunts) and not session.is_replay
    for place, (title, mode) in enumerate({"Chase": "chase", "Its view": "eyes"}.items()):
        lit = frame.scene.camera.mode == mode
        if button(title, "Follow it with the camera, or stop following.", lit, of=3 + can_go - place, first=not place):
            session.change({"camera.mode": "free" if lit else mode})
    if can_go and button("Delete", "Take it away (Delete).", of=2, first=False):
        pointer.delete()
    if button("Deselect", "Select nobody (Esc).", first=False):
        pointer.select(None)


def _headline(session: Session, found: Individual, speed_unit: str) -> None:
    bird, species, player = found.alone, found.species, session.runner.timeline
    kind = KINDS[species.name].capitalize() if species.name in KINDS else species.name
    name = player.name_of(int(bird.ids[0])) if isinstance(player, Replay) else bird.ids[0]
    state = State(bird.states[0]).name.lower().replace("_", " ")
    doing = f" {name}: {state} at {np.linalg.norm(bird.velocities[0]):.3g} {speed_unit}"
    imgui.text_unformatted(shortened(kind, imgui.get_content_region_avail().x - imgui.calc_text_size(doing).x) + doing)
    if not session.is_replay and session.scene.camera.mode not in FOLLOWING:
        imgui.text_disabled(
            "Drag it to see the arrows change." if session.runner.paused else "Pause, and you can drag it."
        )


def _contributions(steering: SteeringDebug) -> None:
    em, right = imgui.get_font_size(), imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x
    columns = (7.4 * em, right - 6.2 * em, right - 3 * em)
    imgui.text_disabled("urge, m/s²")
    for title, left in zip(("goes by", "wants", "gets"), columns, strict=True):
        imgui.same_line(left)
        imgui.text_disabled(title)
    for each in steering.contributions:
        asked, granted = (float(np.linalg.norm(vector)) for vector in (each.asked, each.granted))
        side = ImVec2(0.6 * em, em)
        imgui.color_button(f"##{each.name}", ImVec4(*color_of(each.name)), imgui.ColorEditFlags_.no_tooltip, side)
        imgui.same_line()
        imgui.begin_disabled(not asked)
        imgui.text_unformatted(shortened(each.name.removesuffix(" position"), columns[0] - imgui.get_cursor_pos_x()))
        tooltip(f"{each.name}. {HELP}")
        count = len(steering.neighbors[each.name]) if each.name in steering.neighbors else None
        birds = "" if count is None else "1 bird" if count == 1 else f"{count:,} birds"
        for text, left in zip((birds, f"{asked:.1f}", f"{granted:.1f}"), columns, strict=True):
            imgui.same_line(left)
            imgui.text_unformatted(text)
        imgui.end_disabled()


def _thing(form: Form, key: str, pointer: Pointer) -> None:
    imgui.text_unformatted(name_of_key(key).capitalize())
    if form.has(key):  # the second flock, which the panel may be changing, can lack it
        form.item(key)
    if button("Delete", "Take it away (Delete).", of=2):
        pointer.delete()
    if button("Deselect", "Select nothing (Esc).", first=False):
        pointer.select(None)
