"""`flock3d calibrate`: tune a scene until it looks like recorded tracks."""

import shlex
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from flock3d.analysis.plots import PLOT_SUFFIXES
from flock3d.cli.options.changes import apply_changes, merge_changes, values_by_key, warn_of_overruled
from flock3d.cli.options.outputs import Output, check_outputs
from flock3d.cli.options.scene import SceneOptions, load_plugins, warn_of_unused_plugins
from flock3d.cli.options.tracks import TrackOptions, TracksArgument
from flock3d.cli.options.vary import JobsOption, parse_ranges
from flock3d.cli.progress import progress_bar
from flock3d.cli.signals import writes_files
from flock3d.core.files.writing import atomic_write
from flock3d.io.tracks.playback.track_scenes import period_in
from flock3d.scene.files.storage import load_scene, scene_text


@writes_files()
def calibrate(
    *,
    tracks: TracksArgument,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .toml file for the tuned scene.")] = None,
    plot: Annotated[
        Path | None, typer.Option(help="A .png, .pdf or .svg file that sets the recording beside the scene.")
    ] = None,
    scene: Annotated[
        str | None,
        typer.Option("--scene", metavar="SCENE", help="The scene to tune; by default one at the tracks' own scale."),
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=LOW:HIGH|A,B,C", help="A setting to tune, and its range; may be repeated."),
    ] = None,
    jobs: JobsOption = None,
    track_options: TrackOptions,
    scene_options: SceneOptions,
) -> None:
    """Tune a scene until it looks like recorded tracks. That does not reveal the animals' rules."""
    from flock3d.analysis.calibration import procedure  # it imports pandas, which --help does not need

    check_outputs(Output("-o", output, [".toml"]), Output("--plot", plot, PLOT_SUFFIXES))
    load_plugins(scene_options.plugins)
    ranges = parse_ranges(vary) if vary else None
    changes = scene_options.changes()
    for change in changes:
        if change.key in (ranges or ()):
            warn_of_overruled(change, f"--vary {change.key}")
    start = apply_changes(load_scene(scene), []) if scene else None
    # Only these options can say that another program's tracks wrap, so a wrapped world is theirs too.
    tables_of_tracks = ("tracks.", "world.") if period_in(values_by_key(changes)) else ("tracks.",)
    dataset = track_options.open(tracks, [each for each in changes if each.key.startswith(tables_of_tracks)])
    scene_changes = merge_changes([each for each in changes if not each.key.startswith("tracks.")])

    # The files are opened first, so that one which cannot be written fails before the work.
    with (
        atomic_write(output) if output else nullcontext() as scene_draft,
        atomic_write(plot) if plot else nullcontext() as plot_draft,
    ):
        with progress_bar(1, "Tuning") as progress:
            result = procedure.calibrate(dataset, start, ranges, scene_changes, jobs, progress)
        warn_of_unused_plugins(result.scene, ranges or ())
        if output and scene_draft:
            scene_draft.write_text(scene_text(result.scene, output), encoding="utf-8")
        if plot_draft:
            result.plot().savefig(plot_draft)
    typer.echo(result.report)
    if output:
        typer.echo(f"\nTo see it beside the recording: flock3d {shlex.quote(str(output))} --compare")
