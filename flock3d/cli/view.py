from flock3d.app.notices import Notices
from flock3d.cli import options, track_options
from flock3d.core.extras import require


def view(
    scene: options.Shown = "meadow",
    more_files: track_options.MoreFiles = None,
    settings: options.Settings = None,
    birds: options.Birds = None,
    seed: options.Seed = None,
    plugins: options.Plugins = None,
    compare: options.Compare = False,
    versus: options.Versus = None,
    up: track_options.Up = None,
    frame_rate: track_options.FrameRate = None,
    scale: track_options.Scale = None,
    columns: track_options.Columns = None,
    point: track_options.Point = None,
) -> None:
    """Open the window."""
    require("draw", "drawing")
    reading = track_options.reading(up, frame_rate, scale, columns, point, more_files)
    notices = Notices()
    with notices.gathering():
        chosen = options.chosen_scene(scene, settings, birds, seed, reading, compare, versus, plugins=plugins)
        options.warn_of_idle_plugins(chosen)
        from flock3d.app.editing.session import Session
        from flock3d.app.window.desktop import show

        session = Session(chosen, scene, in_background=True, notices=notices)
    show(session)
