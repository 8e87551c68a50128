"""The card for a selected bird: why it turns, in a sentence and its strongest pulls, or in a table."""

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui

from flock3d.app.editing.session import Session
from flock3d.app.input.selection import Selection
from flock3d.app.overlays.explanation import explain
from flock3d.app.ui.theme import MUTED
from flock3d.app.ui.widgets import button, disabled_if, elide, label, tooltip, wrapped_text
from flock3d.graphics.camera_modes import FOLLOWING
from flock3d.graphics.overlays.behavior_colors import color_of
from flock3d.io.tracks.player import Replay
from flock3d.scene.vocabulary import title_of_kind, vocabulary_of
from flock3d.sim.frame import Frame, Individual
from flock3d.sim.steering_report import STRONGEST, SteeringReport

SENTENCE_SECONDS = 0.8  # of flight for which a sentence stays, so that it can be read
SENTENCE_LINES = 2  # are kept for it, so that the buttons stay put
NAME_WIDTH = 7.6  # em
CAMERA_BUTTONS = {"Follow": "chase", "Its view": "eyes"}  # each one's camera mode
SENTENCE_HELP = "This names what pushes most in that direction. A longer arrow may point another way."
HIDE_HELP = "Leave it out of pictures, films and shots, or show it again. It flies on, so nothing else changes."
BUDGET_HELP = "It can steer only so hard, and higher rows are served first. The numbers are accelerations, in m/s²."


class BirdCard:
    def __init__(self, session: Session, selection: Selection) -> None:
        self._session = session
        self._selection = selection
        self._sentence = ""
        self._sentence_key: tuple[int, int] | None = None  # the bird, and the period of time

    def draw(self, bird: Individual, frame: Frame) -> None:
        session = self._session
        say = vocabulary_of(frame.scene).say
        _draw_headline(session, bird, frame)
        if frame.steering:
            self._draw_sentence(bird, frame, frame.steering)
            if frame.scene.look.all_arrows:
                _draw_table(frame.steering)
            else:
                _draw_strongest(frame.steering)
        for channel, values in bird.alone.channels.items():
            label(channel.replace("_", " "), say("What one of your rules remembers for this bird."))
            form = "d" if values.dtype.kind == "i" else ".3g"
            imgui.text_unformatted(", ".join(format(value, form) for value in np.ravel(values[0])))
        if not session.is_replay and frame.scene.camera.mode not in FOLLOWING:
            hint = "Drag the bird to see its arrows change." if session.runner.paused else "Pause to drag the bird."
            imgui.text_disabled(say(hint))
        self._draw_buttons(bird, frame)

    def _draw_sentence(self, bird: Individual, frame: Frame, steering: SteeringReport) -> None:
        key = (steering.id, int(frame.time / SENTENCE_SECONDS))
        if key != self._sentence_key or self._session.runner.paused:
            self._sentence_key = key
            self._sentence = vocabulary_of(frame.scene).say(explain(bird, steering))
        top = imgui.get_cursor_pos_y()
        wrapped_text(self._sentence)
        tooltip(SENTENCE_HELP)
        kept_height = SENTENCE_LINES * imgui.get_font_size() + imgui.get_style().item_spacing.y
        imgui.set_cursor_pos_y(max(imgui.get_cursor_pos_y(), top + kept_height))

    def _draw_buttons(self, bird: Individual, frame: Frame) -> None:
        session = self._session
        shows_all = frame.scene.look.all_arrows
        if not session.is_replay:
            if button("Details", "Every arrow, and a table of their sizes.", active=shows_all, remaining=4):
                session.change({"look.all_arrows": not shows_all})
            imgui.same_line()
        help = "Follow it with the camera, or stop following."
        for index, (text, mode) in enumerate(CAMERA_BUTTONS.items()):
            is_active = frame.scene.camera.mode == mode
            if button(text, help, active=is_active, remaining=3 - index, same_line=index > 0):
                session.change({"camera.mode": "free" if is_active else mode})
        if button("Close", "Select nothing (Esc).", same_line=True):
            self._selection.select(None)
        may_delete = bool(bird.species.hunts) and not session.is_replay
        self._draw_hide_button(int(bird.birds.ids[bird.row]), frame, remaining=1 + may_delete)
        if may_delete and button("Delete", "Remove this predator (Delete).", same_line=True):
            self._selection.delete()

    def _draw_hide_button(self, bird_id: int, frame: Frame, remaining: int) -> None:
        """The bird stays selected, so that a camera that follows it keeps its path."""
        session = self._session
        hidden = session.scene.look.hidden
        is_hidden = bird_id in frame.hidden_ids
        text = f"{'Show' if is_hidden else 'Hide'} id {bird_id}###hide"
        if button(text, HIDE_HELP, active=is_hidden, remaining=remaining):
            name = _name_of(session, bird_id)
            others = [each for each in hidden if each not in (bird_id, name)]
            entry = bird_id if name == str(bird_id) else name
            session.change({"look.hidden": others if is_hidden else [*others, entry]})


def _name_of(session: Session, bird_id: int) -> str:
    player = session.runner.timeline
    return player.name_of(bird_id) if isinstance(player, Replay) else str(bird_id)


def _draw_headline(session: Session, bird: Individual, frame: Frame) -> None:
    row = bird.alone
    kind = title_of_kind(frame.scene, bird.species)
    name = _name_of(session, int(row.ids[0]))
    speed = f", at {np.linalg.norm(row.velocities[0]):.3g} {frame.units.speed}"
    free_width = imgui.get_content_region_avail().x - imgui.calc_text_size(speed).x
    wrapped_text(elide(f"{kind} {name}", free_width) + speed, MUTED)


def _draw_strongest(steering: SteeringReport) -> None:
    """A bar for each of the arrows in the picture."""
    em = imgui.get_font_size()
    strongest = steering.strongest
    for each in strongest:
        imgui.text_unformatted(elide(each.name, (NAME_WIDTH - 1) * em))
        imgui.same_line(NAME_WIDTH * em)
        share = float(np.linalg.norm(each.granted) / np.linalg.norm(strongest[0].granted))
        corner = imgui.get_cursor_screen_pos()
        end = corner + ImVec2(max(share * imgui.get_content_region_avail().x, 2), 0.8 * em)
        color = imgui.get_color_u32(ImVec4(*color_of(each.name)))
        imgui.get_window_draw_list().add_rect_filled(corner + ImVec2(0, 0.25 * em), end, color)
        imgui.dummy(ImVec2(0, em))
    for _ in range(STRONGEST - len(strongest)):
        imgui.dummy(ImVec2(0, em))


def _draw_table(steering: SteeringReport) -> None:
    """A row for each behaviour: its neighbours, the acceleration that it asked for, and what it was granted."""
    em = imgui.get_font_size()
    right = imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x
    columns = (right - 10.2 * em, right - 5 * em, right - 2 * em)
    _draw_cells(("neighbours", "wants", "gets"), columns, is_greyed=True, name="")
    for contribution in steering.contributions:
        name = contribution.name
        imgui.color_button(f"##{name}", ImVec4(*color_of(name)), imgui.ColorEditFlags_.no_tooltip, ImVec2(0.5 * em, em))
        imgui.same_line()
        count = f"{len(steering.neighbors[name]):,}" if name in steering.neighbors else ""
        sizes = (f"{np.linalg.norm(vector):.1f}" for vector in (contribution.asked, contribution.granted))
        _draw_cells((count, *sizes), columns, is_greyed=not contribution.asked.any(), name=name)
    wrapped_text(BUDGET_HELP, MUTED)


def _draw_cells(cells: tuple[str, ...], columns: tuple[float, ...], is_greyed: bool, name: str) -> None:
    with disabled_if(is_greyed):
        imgui.text_unformatted(elide(name, columns[0] - imgui.get_cursor_pos_x()))
        for text, x in zip(cells, columns, strict=True):
            imgui.same_line(x)
            imgui.text_unformatted(text)
