from flock3d.app.notices import Notices
from flock3d.cli import options
from flock3d.render.support import check_drawing_is_installed


def view(
    scene: options.Shown = "meadow",
    settings: options.Settings = None,
    birds: options.Birds = None,
    seed: options.Seed = None,
    plugins: options.Plugins = None,
    compare: options.Compare = False,
    versus: options.Versus = None,
    up: options.Up = None,
) -> None:
    """Open the window."""
    check_drawing_is_installed()
    notices = Notices()
    with notices.gathering():
        chosen = options.chosen_scene(scene, settings, birds, seed, up, compare, versus, plugins=plugins)
        from flock3d.app.session import Session
        from flock3d.app.window import show

        session = Session(chosen, scene, in_background=True, notices=notices)
    show(session)
