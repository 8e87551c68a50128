"""The dialog that starts a film, and its progress bar."""

from dataclasses import replace

from imgui_bundle import ImVec2, imgui

from flock3d.app.editing.files.film_export import FilmExporter, FilmOptions, RenderProcess
from flock3d.app.editing.session import Session
from flock3d.app.ui.containers import dialog
from flock3d.app.ui.widgets import button, disabled_if, label, tooltip, wrapped_text
from flock3d.io.exports.base import DEFAULT_FPS
from flock3d.sim.sampling import DEFAULT_SECONDS, shot_seconds, shot_start

SIZES = ("640x360", "1280x720", "1920x1080", "3840x2160", "1080x1080", "1080x1920")
MAX_END_SECONDS = 3600.0
CLAMPED = imgui.SliderFlags_.always_clamp


class FilmDialog:
    def __init__(self, session: Session, exporter: FilmExporter) -> None:
        self._session = session
        self._exporter = exporter
        self._should_open = False
        self._options = FilmOptions(start=0, end=0)

    @property
    def chosen_options(self) -> FilmOptions | None:
        """The options as last set, or None while their range is empty."""
        return self._options if self._options.end > self._options.start else None

    def open(self) -> None:
        """Open the dialog, with the range set to the scene's shot, or else to the whole run so far."""
        self._should_open = True
        scene = self._session.scene
        start = shot_start(scene)
        seconds = shot_seconds(scene, DEFAULT_FPS)
        so_far = round(min(self._session.runner.timeline.end, MAX_END_SECONDS), 2)
        self._options.start = start
        if seconds is None:
            self._options.end = so_far if so_far > start else start + DEFAULT_SECONDS
        else:
            self._options.end = start + seconds

    def draw(self) -> None:
        should_open = self._should_open
        self._should_open = False
        with dialog("Film", should_open, (24, 0)) as is_open:
            if is_open:
                self._draw_options()
                self._draw_buttons()

    def _draw_options(self) -> None:
        options = self._options
        options.start = self._time_field("##film start", "from", options.start)
        options.end = self._time_field("##film end", "to", options.end)
        label("size", "In pixels.")
        _, size_index = imgui.combo("##film size", SIZES.index(options.size), list(SIZES))
        options.size = SIZES[size_index]
        _, options.with_camera_moves = imgui.checkbox("with the camera's moves", options.with_camera_moves)
        tooltip("Otherwise the camera stays as it is now for the whole film.")
        label("shutter", "Motion blur; 180° is usual. The film then takes many times as long to make.")
        _, options.shutter = imgui.slider_int("##film shutter", options.shutter, 0, 360, "%d°", CLAMPED)
        _, options.loops = imgui.checkbox("loop", options.loops)
        tooltip("Join the film's end seamlessly to its start.")
        _, options.is_transparent = imgui.checkbox("birds alone, with alpha", options.is_transparent)
        tooltip("Film the birds on a transparent background. Only holdout meshes hide them.")

    def _time_field(self, widget_id: str, text: str, seconds: float) -> float:
        label(text, "Drag, or click to type. Past the end of the timeline, the flock flies on.")
        limit = min(self._session.runner.timeline.length, MAX_END_SECONDS)
        changed, dragged = imgui.drag_float(widget_id, seconds, 0.05, 0, limit, "%.2f s", CLAMPED)
        return round(dragged, 2) if changed else seconds  # a shot's own range stays exact

    def _draw_buttons(self) -> None:
        is_empty = self.chosen_options is None
        if is_empty:
            wrapped_text("The film must end after it starts.")
        else:
            wrapped_text(f"The {self._options.suffix[1:].upper()} and its take go in the working folder.")
        with disabled_if(is_empty):
            if button("Film##now", "You can keep working while the film is made.", active=True, remaining=2):
                self._exporter.start(replace(self._options))
                imgui.close_current_popup()
        if button("Cancel", "Esc does the same.", same_line=True):
            imgui.close_current_popup()


def draw_film_progress(process: RenderProcess) -> None:
    width = 0.7 * imgui.get_content_region_avail().x
    imgui.progress_bar(process.progress, ImVec2(width, 0), f"Filming: {process.progress:.0%}")
    tooltip(str(process.film))
    if button("Cancel##film", "Stop filming, and delete the unfinished film.", same_line=True):
        process.cancel()
