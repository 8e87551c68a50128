"""The text of docs/limits.md, with each number taken from the code that enforces it."""

from flock3d.analysis import leadership
from flock3d.analysis.sweeps import plan as sweep
from flock3d.cli.options import LONGEST_RUN
from flock3d.core.declarations import declared_at
from flock3d.geometry import models
from flock3d.geometry.models import assets, gltf
from flock3d.graphics.canvas import LARGEST_SIDE
from flock3d.io.exports import films, shots
from flock3d.io.tracks import limits as of_tracks
from flock3d.scene.files import storage
from flock3d.scene.settings import MOST_KEPT, Scene
from flock3d.scene.world import curves, page

COUNTED = {
    "birds, of all species but the predators": "flock.count",
    "predators": "predators.count",
    "obstacles": "obstacles",
    "trees": "trees",
    "poles": "poles",
    "meshes": "meshes",
    "perches on each": "trees.0.perches",
    "species, besides the flock and the predators": "species",
    "events": "events",
    "camera keyframes": "camera.keyframes",
    "a curve's points": "curve.points",
    "a formation's characters": "formation.text",
    "a leader's waypoints": "leader.waypoints",
}


def limits_page() -> str:
    hints = {what: declared_at(Scene, key).hints for what, key in COUNTED.items()}
    limits = {what: f"{each.most or (each.within or (0, 0))[1]:,}" for what, each in hints.items()} | {
        "birds times the steps of `perception.delay`": f"{MOST_KEPT:,}",
        "a scene file": f"{storage.MOST_MEGABYTES} MB, and {storage.MOST_TABLES:,} tables",
        "a text": f"{page.MOST_MEGABYTES} MB, and {page.MOST_LETTERS:,} characters besides spaces",
        "a model file, or a file that it names": f"{models.MOST_MEGABYTES} MB",
        "a model": f"{assets.MOST_TRIANGLES:,} triangles, {assets.MOST_TEXTURES} textures, {gltf.MOST_NODES:,} nodes",
        "a texture, or a formation's image": f"{assets.LARGEST_TEXTURE} pixels a side",
        "tracks": f"{of_tracks.MOST_ROWS:,} rows in all, in up to {of_tracks.MOST_FILES:,} files",
        "tracks as text, or MATLAB's before 7.3": f"{of_tracks.MOST_MEGABYTES} MB a file",
        "tracks as arrays": f"{of_tracks.MOST_NUMBERS:,} numbers a file",
        "tracks that are drawn": "100 km from their middle",
        "who leads whom": f"{leadership.MOST_ANIMALS:,} animals; {leadership.MOST_SAMPLES:,} animals times moments",
        "a picture or film": f"{LARGEST_SIDE} pixels a side",
        "a GIF": f"{films.FASTEST_GIF} frames a second, and {films.MOST_GIF_PIXELS:,.0f} pixels in all",
        "a .glb shot": f"{shots.MOST_GLB_BIRDS:,} birds, and {shots.MOST_GLB_POSES:,} birds times frames",
        "a curve's file": f"{curves.MOST_MEGABYTES} MB",
        "a run": f"{LONGEST_RUN:,} s",
        "a sweep": f"{sweep.MOST_VARIED} settings, and {sweep.MOST_RUNS:,} runs",
    }
    rows = "".join(f"| {what} | {most} |\n" for what, most in limits.items())
    return f"""\
# Limits

<!-- Made by scripts/reference.py from the code. -->

Past a limit, a command stops with one message and exit status 2, the window shows the message and carries on, and
`sim.set` changes nothing. The same goes for NaN, infinity, and any value outside [its range](scenes.md). A test holds
these refusals to 2 GB of memory.

| what | at most |
| --- | --- |
{rows}
Within the limits, time and memory are the machine's to give: see [Performance](performance.md). Running out of memory
is reported in the same way, where the system lets the program know.

## What a file cannot do

No file makes flock3d run code or reach the network, but one that you name with `--plugin`, which is a program.

- An NPZ is read without pickles, and a texture only in a format that holds plain pixels.
- A GPX file may declare no entities, and of a database only a plain table is read.
- A model reads files only from its own folder and below. An address in it is taken for a missing file.
- A scene may name a model, a text or tracks anywhere on this machine, but not on a `//host/share` other than its own.
- Pipes and devices are refused.
- Text that goes into a CSV gets a leading `'` if a spreadsheet would take it for a formula.

The only connection that flock3d makes is to the address given to `sweep --scheduler`.
"""
