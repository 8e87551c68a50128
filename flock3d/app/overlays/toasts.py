"""Messages at the foot of the picture: the scene's description, and notices. They move nothing else."""

from imgui_bundle import ImVec2, imgui

from flock3d.app.editing.session import Session
from flock3d.app.notices import Notice
from flock3d.app.ui.context import ERROR, WARM
from flock3d.app.ui.widgets import Area, button, floating, wrapped
from flock3d.scene.settings import Scene

DESCRIPTION_LASTS, BRIEF = 12.0, 4.0  # s
WIDEST = 30.0  # font sizes


class Messages:
    def __init__(self, session: Session, describes: bool) -> None:
        self._session, self._describes = session, describes
        self._described: str | None = None  # the scene's name
        self._description_left = self._notice_left = 0.0  # s
        self._notice: Notice | None = None

    def draw(self, picture: Area, seconds: float) -> None:
        session, em = self._session, imgui.get_font_size()
        self._keep_time(seconds)
        corner, widest = ImVec2(picture.left + em, picture.bottom - em), min(WIDEST * em, picture.width - 2 * em)
        if notice := session.notices.current:
            with floating("notice", corner, ImVec2(0, 1), widest, tallest=0.7 * picture.bottom, passive=notice.brief):
                self._show(notice)
                corner.y -= imgui.get_window_height() + 0.5 * em
        if self._description_left > 0 and (text := _description(session.opened)):
            with floating("description", corner, ImVec2(0, 1), widest, tallest=0.3 * picture.bottom, passive=True):
                wrapped(text)

    def _keep_time(self, seconds: float) -> None:
        session, io = self._session, imgui.get_io()
        is_busy = (
            imgui.is_mouse_clicked(0)
            or io.mouse_wheel
            or imgui.is_key_pressed(imgui.Key.escape)
            or session.history.is_open
        )
        self._description_left = 0 if is_busy else self._description_left - seconds
        if session.name != self._described:
            self._described, self._description_left = session.name, DESCRIPTION_LASTS * self._describes
        self._notice_left = self._notice_left - seconds if session.notices.current is self._notice else BRIEF
        if self._notice_left < 0 and self._notice and self._notice.brief:
            session.notices.current = None
        self._notice = session.notices.current

    def _show(self, notice: Notice) -> None:
        notices = self._session.notices
        imgui.push_style_color(imgui.Col_.text, ERROR if notice.is_error else WARM)
        wrapped(notice.text)
        imgui.pop_style_color()
        for place, (title, accept) in enumerate(notice.offers.items()):
            if button(title, notice.text, lit=True, of=len(notice.offers) + 1 - place, first=not place):
                notices.current = None
                with notices.catching():
                    accept()
        if not notice.brief and button("Dismiss", "Hide this message (Esc).", first=not notice.offers):
            notices.current = None


def _description(scene: Scene) -> str:
    """A lesson introduces itself."""
    return "" if scene.lesson else scene.description
