from flock3d.cli.options import Birds, Seed, Settings, Source, chosen_scene


def view(scene: Source = "meadow", settings: Settings = None, birds: Birds = None, seed: Seed = None) -> None:
    """Open the window."""
    chosen = chosen_scene(scene, settings, birds, seed)
    from flock3d.app.session import Session
    from flock3d.app.window import show

    show(Session(chosen, scene, in_background=True))
