"""`flock3d view`: open the window."""

from flock3d.app.notifications import Notifications
from flock3d.cli.options.scene import CompareOptions, SceneOptions, ViewableSource, build_scene, warn_of_unused_plugins
from flock3d.cli.options.tracks import MoreFiles, TrackOptions
from flock3d.core.extras import require


def view(
    *,
    scene: ViewableSource = "meadow",
    more_files: MoreFiles = None,
    scene_options: SceneOptions,
    comparison: CompareOptions,
    track_options: TrackOptions,
) -> None:
    """Open the window."""
    require("draw", "drawing")
    notifications = Notifications()
    with notifications.batched():  # so that the window shows the warnings from loading
        chosen = build_scene(scene, scene_options, comparison, track_options.settings(more_files))
        warn_of_unused_plugins(chosen)
        from flock3d.app.editing.session import Session
        from flock3d.app.window.desktop import show

        session = Session(chosen, scene, in_background=True, notifications=notifications)
    show(session)
