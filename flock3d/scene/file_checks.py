"""Reading every file that a scene names, so that a bad one is refused before any work is done."""

from contextlib import suppress

from flock3d.scene.camera.files import load_track
from flock3d.scene.creatures import load_model
from flock3d.scene.events.schedule import in_firing_order
from flock3d.scene.keys import flatten, with_changes
from flock3d.scene.settings import Scene, second_scene
from flock3d.scene.settings.species import species_of
from flock3d.scene.validation import ConflictError
from flock3d.scene.world.distance_fields import prepare_mesh
from flock3d.scene.world.figures import figures_of
from flock3d.scene.world.props import shape_of

NAMING = (".path", "camera.file", "curve.file", "formation.image", "formation.mesh", "formation.text")


def check_files(scene: Scene, with_events: bool = True) -> None:
    """Those of both sides, and those that events will bring."""
    for each in filter(None, (scene, second_scene(scene))):
        for species in species_of(each).values():
            load_model(species.model)
        for mesh in each.meshes:
            prepare_mesh(mesh.path) if mesh.avoid else shape_of(mesh.path)
        figures_of(species_of(each).values(), {})
    if scene.camera.file:
        load_track(scene.camera.file)
    for event in in_firing_order(scene) if with_events else ():
        changes = {key: value for key, value in flatten(event.set).items() if may_name_a_file(key)}
        if changes:
            with suppress(ConflictError):  # it rests on keys that were left out here
                scene = with_changes(scene, changes)
            check_files(scene, with_events=False)


def may_name_a_file(key: str) -> bool:
    return ".model." in key or key.startswith("compare") or key == "meshes" or key.endswith(NAMING)
