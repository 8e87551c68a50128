"""`flock3d view`: open the window."""

import typer

from flock3d.app.notifications import Notifications
from flock3d.cli.options.scene import CompareOptions, SceneOptions, ViewableSource, build_scene, warn_of_unused_plugins
from flock3d.cli.options.tracks import MoreFiles, TrackOptions
from flock3d.core.extras import require
from flock3d.io.tracks.errors import TrackQuestion
from flock3d.scene.files.storage import load_scene
from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene

DEFAULT_SCENE = "meadow"


def view(
    *,
    scene: ViewableSource = DEFAULT_SCENE,
    more_files: MoreFiles = None,
    scene_options: SceneOptions,
    comparison: CompareOptions,
    track_options: TrackOptions,
) -> None:
    """Open the window."""
    require("draw", "drawing")
    from flock3d.app.editing.files.formats import RULES_SUFFIX
    from flock3d.app.editing.session import Session
    from flock3d.app.window.desktop import show

    def read(track_settings: Changes) -> Scene:
        return build_scene(scene, scene_options, comparison, dict(track_settings))

    notifications = Notifications()
    track_settings = track_options.settings(more_files)
    with notifications.batched():  # so that the window shows the warnings from loading
        # The window asks about a program, and about tracks that cannot be read as they are.
        asks = scene.lower().endswith(RULES_SUFFIX)
        try:
            chosen = build_scene(DEFAULT_SCENE, scene_options, comparison) if asks else read(track_settings)
        except TrackQuestion as question:
            typer.echo(f"flock3d: {question}", err=True)
            asks, chosen = True, load_scene(DEFAULT_SCENE)
        warn_of_unused_plugins(chosen)
        session = Session(chosen, DEFAULT_SCENE if asks else scene, in_background=True, notifications=notifications)
    show(session, on_start=(lambda viewer: viewer.file_actions.open(scene, track_settings, read)) if asks else id)
