"""`flock3d page`: write a scene, a lesson or tracks as one web page."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from flock3d.behaviors.registry import user_rule_names
from flock3d.cli.options.outputs import check_suffix
from flock3d.cli.options.scene import CompareOptions, SceneOptions, ViewableSource, build_scene, warn_of_unused_plugins
from flock3d.cli.options.timing import check_range
from flock3d.cli.options.tracks import MoreFiles, TrackOptions
from flock3d.cli.progress import progress_bar
from flock3d.cli.signals import writes_files
from flock3d.core.files.paths import user_path
from flock3d.core.files.writing import atomic_write
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.shot import MAX_RUN_SECONDS
from flock3d.scene.usage import rules_in_use

SECONDS_HELP = "How long a recording lasts; by default the shot, all of the tracks, or 10 to 60 for a scene's events."

log = logging.getLogger(__name__)


@writes_files()
def page(
    *,
    output: Annotated[Path, typer.Option("--output", "-o", help="The .html file to write.")],
    scene: ViewableSource = "meadow",
    more_files: MoreFiles = None,
    seconds: Annotated[float | None, typer.Option(help=SECONDS_HELP)] = None,
    start: Annotated[float | None, typer.Option(help="When a recording begins; by default at shot.start.")] = None,
    scene_options: SceneOptions,
    comparison: CompareOptions,
    track_options: TrackOptions,
) -> None:
    """Write a scene, a lesson or tracks as one web page."""
    from flock3d.web.page import make_page

    check_suffix("-o", output, (".html", ".htm"))
    check_range("--start", start or 0, 0, MAX_RUN_SECONDS)
    check_range("--seconds", seconds or 0, 0, MAX_RUN_SECONDS)
    chosen = build_scene(scene, scene_options, comparison, track_options.settings(more_files))
    warn_of_unused_plugins(chosen)
    chosen = _with_plugins_rules(chosen)
    tracks = track_options.load(chosen) if chosen.tracks.file else None
    with atomic_write(user_path(output)) as draft, progress_bar(1, "Making the page") as progress:
        made = make_page(chosen, Path(scene).stem, tracks, start, seconds, progress)
        size = draft.write_bytes(made.html.encode())
    typer.echo(f"{made.summary}\nWrote {output}, {size / 1e6:.1f} MB.")
    if made.live and (seconds is not None or start):
        log.warning("--seconds and --start are for recordings. A live flock flies for as long as its page is open.")


def _with_plugins_rules(scene: Scene) -> Scene:
    """As in the window, a rule that is loaded but not in use has its controls, and starts switched off."""
    unused = [name for name in user_rule_names() if name not in rules_in_use(scene)]
    return scene if scene.tracks.file else with_changes(scene, {f"behaviors.{name}.enabled": False for name in unused})
