"""The toasts at the foot of the picture: the current notification, and a new scene's description."""

from imgui_bundle import ImVec2, imgui

from flock3d.app.editing.session import Session
from flock3d.app.notifications import Lifetime, Notification
from flock3d.app.ui.containers import PictureArea, card
from flock3d.app.ui.theme import ERROR, HIGHLIGHT
from flock3d.app.ui.widgets import button, wrapped_text
from flock3d.scene.files.descriptions import true_description

TIMED_NOTIFICATION_SECONDS = 4.0
MAX_WIDTH = 30.0  # em


class Toasts:
    def __init__(self, session: Session, shows_descriptions: bool) -> None:
        self._session = session
        self._shows_descriptions = shows_descriptions
        self._described_scene: str | None = None
        self._description = ""
        self._shown: Notification | None = None
        self._shown_seconds = 0.0

    def draw(self, picture: PictureArea, seconds: float) -> None:
        self._follow_description()
        self._age_notification(seconds)
        em = imgui.get_font_size()
        corner = ImVec2(picture.left + em, picture.bottom - em)
        bottom_left = ImVec2(0, 1)
        width = min(MAX_WIDTH * em, picture.width - 2 * em)

        notification = self._session.notifications.current
        if notification:
            is_timed = notification.lifetime is Lifetime.TIMED
            with card("notification", corner, bottom_left, width, 0.7 * picture.bottom, click_through=is_timed):
                self._draw_notification(notification)
                corner.y -= imgui.get_window_height() + 0.5 * em

        if self._description:
            with card("description", corner, bottom_left, width, 0.3 * picture.bottom, click_through=True):
                wrapped_text(self._description)

    def _follow_description(self) -> None:
        """It shows until the user first does something."""
        session = self._session
        has_input = imgui.is_mouse_clicked(0) or imgui.is_key_pressed(imgui.Key.escape)
        if session.name != self._described_scene:
            self._described_scene = session.name
            is_shown = self._shows_descriptions and not session.opened_scene.lesson  # a lesson introduces itself
            self._description = true_description(session.opened_scene) if is_shown else ""
        elif has_input or session.history.is_merging:  # which means that the user has just changed something
            self._description = ""

    def _age_notification(self, seconds: float) -> None:
        notifications = self._session.notifications
        self._shown_seconds = self._shown_seconds + seconds if notifications.current is self._shown else 0.0
        if self._shown_seconds > TIMED_NOTIFICATION_SECONDS:
            notifications.expire(Lifetime.TIMED)
        self._shown = notifications.current

    def _draw_notification(self, notification: Notification) -> None:
        notifications = self._session.notifications
        wrapped_text(notification.text, ERROR if notification.is_error else HIGHLIGHT)
        actions = notification.actions
        for index, (text, action) in enumerate(actions.items()):
            if button(text, notification.text, active=True, remaining=len(actions) + 1 - index, same_line=index > 0):
                notifications.dismiss()
                with notifications.catching_errors():
                    action()
        is_timed = notification.lifetime is Lifetime.TIMED
        if not is_timed and button("Dismiss", "Hide this message (Esc).", same_line=bool(actions)):
            notifications.dismiss()
