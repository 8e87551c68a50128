"""What each key does."""

from collections.abc import Callable
from functools import partial

from imgui_bundle import imgui

from flock3d.app.editing.session import Session
from flock3d.app.input.camera_control import frame_the_scene, key_axis
from flock3d.app.input.pointer import SCARE_KEY, Pointer
from flock3d.app.panel.panel import Panel
from flock3d.app.panel.toolbar import Chrome

Key = imgui.Key
HELD = (SCARE_KEY, Key.a, Key.d, Key.w, Key.x)


def is_in_a_gesture() -> bool:
    """Whether a drag or a held key is still making one change."""
    return imgui.is_any_mouse_down() or any(map(imgui.is_key_down, HELD))


def _is_held(modifier: imgui.Key) -> bool:
    """In a slow frame, it may have been let go just after the key that it was held for."""
    return imgui.is_key_down(modifier) or imgui.is_key_released(modifier)


class Keyboard:
    def __init__(self, session: Session, chrome: Chrome, panel: Panel, pointer: Pointer) -> None:
        self._session, self._chrome, self._panel, self._pointer = session, chrome, panel, pointer
        self._steering = (0, 0)

    def obey(self) -> bool:
        """Returns whether the plain keys are free for the picture, and not the panel's or part of a chord."""
        io = imgui.get_io()
        in_panel = io.want_text_input or (imgui.is_any_item_active() and io.want_capture_mouse)
        is_free = not (in_panel or imgui.is_popup_open("", imgui.PopupFlags_.any_popup))
        # On a Mac, imgui reports Cmd as Ctrl.
        has_ctrl = _is_held(Key.mod_ctrl)
        is_plain = is_free and not (has_ctrl or io.key_super)
        commands = self._plain() if is_plain else self._with_ctrl() if is_free and has_ctrl else {}
        for key, command in commands.items():
            if imgui.is_key_pressed(key, repeat=False) and not io.key_alt:
                command()
        # Only a change in the keys is sent, so that steering scripted in a scene file stands.
        held = (key_axis(Key.d, Key.a) * is_plain, key_axis(Key.w, Key.x) * is_plain)
        if held != self._steering and self._session.scene.leader.mode == "keyboard":
            self._steering = held
            self._session.change({"leader.turn": held[0], "leader.climb": held[1]})
        return is_plain

    def _plain(self) -> dict[imgui.Key, Callable[[], None]]:
        session, chrome = self._session, self._chrome
        return {
            Key.p: session.runner.toggle_pause,
            Key.space: session.runner.toggle_pause,
            Key.n: partial(session.step, back=_is_held(Key.mod_shift)),
            Key.r: session.restart,
            Key.s: session.toggle_stop_mode,
            Key.m: session.toggle_plots,
            Key.b: session.toggle_comparison,
            Key.f: partial(frame_the_scene, session),
            Key.h: partial(chrome.toggle, "shows_keys"),
            Key.tab: partial(chrome.toggle, "shows_panel"),
            Key.f11: partial(chrome.toggle, "fullscreen"),
            Key.f12: partial(chrome.toggle, "wants_screenshot"),
            Key.v: partial(chrome.toggle, "wants_screenshot"),
            Key.page_down: partial(session.turn_lesson, 1),
            Key.page_up: partial(session.turn_lesson, -1),
            Key.delete: self._pointer.delete,
            Key.backspace: self._pointer.delete,
            Key.escape: self._back_out,
        }

    def _with_ctrl(self) -> dict[imgui.Key, Callable[[], None]]:
        session, browser, shift = self._session, self._panel.browser, _is_held(Key.mod_shift)
        if imgui.is_any_mouse_down():  # an undo would cut a drag in two
            return {}
        return {
            Key.z: session.redo if shift else session.undo,
            Key.y: session.redo,
            Key.o: browser.to_open,
            Key.s: browser.to_save if shift else browser.save,
            Key.f: self._panel.begin_search,
        }

    def _back_out(self) -> None:
        session, chrome, pointer = self._session, self._chrome, self._pointer
        if chrome.shows_keys or session.notices.current or pointer.tool:
            chrome.shows_keys, session.notices.current, pointer.tool = False, None, None
        elif session.scene.look.selected is not None or pointer.selected:
            pointer.select(None)
        else:
            chrome.fullscreen = False
