"""Asking what to film, and showing how far it has got."""

from imgui_bundle import ImVec2, imgui

from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.files.film_export import Recording, Shot
from flock3d.app.editing.session import Session
from flock3d.app.ui.widgets import button, dialog, label, tooltip, wrapped

SIZES = ("640x360", "1280x720", "1920x1080", "3840x2160", "1080x1080", "1080x1920")
LONGEST = 3600.0  # s


class Filming:
    def __init__(self, session: Session, file_actions: FileActions) -> None:
        self._session, self._file_actions = session, file_actions
        self._opens, self._shot = False, Shot(0, 0)

    @property
    def shot(self) -> Shot | None:
        return self._shot if self._shot.end > self._shot.start else None

    def ask(self) -> None:
        """It offers all that has been flown."""
        self._opens, self._shot.start = True, 0.0
        self._shot.end = round(min(self._session.runner.timeline.end or 10, LONGEST), 2)

    def draw(self) -> None:
        opens, self._opens = self._opens, False
        with dialog("Film", opens, (24, 0)) as is_open:
            if is_open:
                self._contents()

    def _contents(self) -> None:
        shot, last = self._shot, min(self._session.runner.timeline.length, LONGEST)
        for name, title in (("start", "from"), ("end", "to")):
            label(title, "Drag, or click to type. Past the end of the timeline, the flock flies on.")
            flags = imgui.SliderFlags_.always_clamp
            _, seconds = imgui.drag_float(f"##film {name}", getattr(shot, name), 0.05, 0, last, "%.2f s", flags)
            setattr(shot, name, round(seconds, 2))
        label("size", "In pixels.")
        shot.size = SIZES[imgui.combo("##film size", SIZES.index(shot.size), list(SIZES))[1]]
        _, shot.with_camera_moves = imgui.checkbox("with the camera's moves", shot.with_camera_moves)
        tooltip("Otherwise the camera is as it is now, throughout.")
        label("shutter", "Motion blur; 180° is usual. The film then takes many times as long to make.")
        shot.shutter = imgui.slider_int("##film shutter", shot.shutter, 0, 360, "%d°", flags)[1]
        _, shot.loops = imgui.checkbox("loop", shot.loops)
        tooltip("Its end joins its start.")
        _, shot.is_transparent = imgui.checkbox("birds alone, with alpha", shot.is_transparent)
        tooltip("Only meshes that are holdouts hide them.")
        is_empty, kind = shot.end <= shot.start, shot.ending[1:].upper()
        wrapped("It has to end after it starts." if is_empty else f"The {kind} and its take go in the working folder.")
        imgui.begin_disabled(is_empty)
        if button("Film##now", "You can carry on meanwhile.", lit=True, of=2):
            self._file_actions.record(Shot(**vars(shot)))
            imgui.close_current_popup()
        imgui.end_disabled()
        if button("Cancel", "Esc does the same.", first=False):
            imgui.close_current_popup()


def progress(recording: Recording) -> None:
    width = 0.7 * imgui.get_content_region_avail().x
    imgui.progress_bar(recording.progress, ImVec2(width, 0), f"Filming: {recording.progress:.0%}")
    tooltip(str(recording.film))
    if button("Cancel##film", "Stop filming, and keep nothing of it.", first=False):
        recording.cancel()
