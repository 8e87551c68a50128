"""`flock3d scenes`: list the bundled scenes."""

from typing import Annotated

import typer

from flock3d.scene.files.catalog import catalog_entries
from flock3d.scene.files.schema import schema_text
from flock3d.scene.files.storage import load_scene


def scenes(
    schema: Annotated[bool, typer.Option("--schema", help="Print the JSON Schema of scene files.")] = False,
) -> None:
    """List the bundled scenes, in the order of the window's gallery."""
    if schema:
        typer.echo(schema_text(), nl=False)
        return
    names = [entry.name for entry in catalog_entries()]
    width = max(map(len, names))
    for name in names:
        typer.echo(f"{name:{width}}  {load_scene(name).description}")
