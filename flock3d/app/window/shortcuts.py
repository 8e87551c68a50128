"""The keyboard shortcuts. `overlays/key_help.py` lists them for the user."""

from collections.abc import Callable
from functools import partial

from imgui_bundle import imgui

from flock3d.app.editing import commands
from flock3d.app.editing.camera_presets import frame_the_box
from flock3d.app.editing.session import Session
from flock3d.app.input.devices import is_modifier_held, key_axis
from flock3d.app.input.pointer import Pointer
from flock3d.app.input.scare import SCARE_KEY
from flock3d.app.panel.panel import Panel
from flock3d.app.ui.state import UiState

Key = imgui.Key
Bindings = dict[imgui.Key, Callable[[], None]]

GESTURE_KEYS = (SCARE_KEY, Key.a, Key.d, Key.w, Key.x)


def is_in_gesture() -> bool:
    """Whether a drag or a held key is still making one change."""
    return imgui.is_any_mouse_down() or any(map(imgui.is_key_down, GESTURE_KEYS))


class Shortcuts:
    def __init__(self, session: Session, state: UiState, panel: Panel, pointer: Pointer) -> None:
        self._session = session
        self._state = state
        self._panel = panel
        self._pointer = pointer
        self._leader_input = (0, 0)  # turn and climb

    def update(self) -> bool:
        """Run the shortcuts that were pressed. Returns whether the picture may use keys that are held."""
        io = imgui.get_io()
        is_captured = _widget_has_keyboard()
        has_ctrl = is_modifier_held(Key.mod_ctrl)  # on a Mac, imgui reports Cmd as Ctrl
        keys_are_free = not (is_captured or has_ctrl or io.key_super)
        bindings: Bindings = {}
        if keys_are_free:
            bindings = self._plain_bindings()
        elif has_ctrl and not is_captured and not imgui.is_any_mouse_down():  # an undo would cut a drag in two
            bindings = self._ctrl_bindings()
        for key, command in bindings.items():
            if imgui.is_key_pressed(key, repeat=False) and not io.key_alt:
                command()
        self._steer_leader(keys_are_free)
        return keys_are_free

    def _plain_bindings(self) -> Bindings:
        session = self._session
        state = self._state
        return {
            Key.p: session.runner.toggle_pause,
            Key.space: session.runner.toggle_pause,
            Key.n: partial(commands.single_step, session, backward=is_modifier_held(Key.mod_shift)),
            Key.r: partial(commands.restart, session),
            Key.s: partial(commands.toggle_stop_mode, session),
            Key.m: partial(commands.toggle_plots, session),
            Key.b: partial(commands.toggle_comparison, session),
            Key.f: partial(frame_the_box, session),
            Key.h: state.toggle_keys,
            Key.tab: state.toggle_panel,
            Key.f11: state.toggle_fullscreen,
            Key.f12: state.request_screenshot,
            Key.v: state.request_screenshot,
            Key.page_down: partial(commands.advance_lesson, session, 1),
            Key.page_up: partial(commands.advance_lesson, session, -1),
            Key.delete: self._pointer.selection.delete,
            Key.backspace: self._pointer.selection.delete,
            Key.escape: self._escape,
        }

    def _ctrl_bindings(self) -> Bindings:
        session = self._session
        browser = self._panel.file_browser
        has_shift = is_modifier_held(Key.mod_shift)
        return {
            Key.z: session.redo if has_shift else session.undo,
            Key.y: session.redo,
            Key.o: browser.ask_to_open,
            Key.s: browser.ask_to_save if has_shift else browser.save,
            Key.f: self._panel.open_search,
        }

    def _steer_leader(self, keys_are_free: bool) -> None:
        turn, climb = (key_axis(Key.d, Key.a), key_axis(Key.w, Key.x)) if keys_are_free else (0, 0)
        # Send only a change in the keys, so as not to override steering that the scene scripts.
        if (turn, climb) != self._leader_input and self._session.scene.leader.mode == "keyboard":
            self._leader_input = (turn, climb)
            self._session.change({"leader.turn": turn, "leader.climb": climb})

    def _escape(self) -> None:
        notifications = self._session.notifications
        pointer = self._pointer
        if self._state.shows_keys or notifications.current or pointer.tool:
            self._state.shows_keys = False
            notifications.dismiss()
            pointer.tool = None
        elif not pointer.selection.is_empty:
            pointer.selection.select(None)
        else:
            self._state.fullscreen = False


def _widget_has_keyboard() -> bool:
    io = imgui.get_io()
    is_dragging_widget = imgui.is_any_item_active() and io.want_capture_mouse
    return io.want_text_input or is_dragging_widget or imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
