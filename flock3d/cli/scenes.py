import typer

from flock3d.scene.storage import bundled_scenes, load_scene


def scenes() -> None:
    """List the bundled scenes."""
    width = max(map(len, bundled_scenes()))
    for name in bundled_scenes():
        typer.echo(f"{name:{width}}  {load_scene(name).description}")
