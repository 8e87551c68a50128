"""`.venv/bin/python -m benchmarks` prints the tables of docs/performance.md."""

from pathlib import Path
from typing import Annotated

import typer

from benchmarks import animation, changes, launch, page, stepping, voronoi, window

COUNTS = [1000, 10_000, 100_000, 1_000_000]


def main(
    only: Annotated[list[str] | None, typer.Argument(help="The tables to print; by default all.")] = None,
    largest: Annotated[int, typer.Option(help="The largest flock to time.")] = COUNTS[-1],
    largest_flown: Annotated[
        int, typer.Option(help="The largest flock to fly for a minute before timing it.")
    ] = 100_000,
    pictures: Annotated[Path | None, typer.Option(help="A folder for the window's last frames.")] = None,
) -> None:
    """Time flock3d beside the baselines. Times are medians in milliseconds."""
    counts = [count for count in COUNTS if count <= largest]
    medium_counts = counts[1:3] or counts
    tables = {  # generators, so only those that are asked for are run
        "step": stepping.against_baselines(counts, largest_flown),
        "small": stepping.small_flocks([8, 32, 128]),
        "nearest": stepping.nearest(medium_counts),
        "voronoi": voronoi.against_qhull(counts[:2]),
        "special": stepping.special_cases(medium_counts),
        "scaling": stepping.scaling(counts[-1] // 10, counts[-1]),
        "murmuration": stepping.murmuration(medium_counts[-1]),
        "changes": changes.moving_solids(),
        "animation": animation.moving_meshes(),
        "launch": launch.first_and_later_starts(),
        "gpu": stepping.on_the_gpu(counts[1:] or counts),
        "mesa": stepping.against_mesa(1000),
        "page": page.against_one_thread([400, 4000]),
        "window": window.frame_rates(pictures),
    }
    unknown = set(only or ()) - set(tables)
    if unknown:
        raise typer.BadParameter(f"{', '.join(unknown)}: choose from {', '.join(tables)}")
    for name in only or tables:
        typer.echo(f"\n### {name}\n")
        for line in tables[name]:
            typer.echo(line)


if __name__ == "__main__":
    typer.run(main)
