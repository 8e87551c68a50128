"""Loading every file that a scene names in advance, so that a bad file fails before any work is done."""

from contextlib import suppress

from flock3d.scene.camera.files import load_track
from flock3d.scene.creatures import load_model
from flock3d.scene.events.schedule import in_firing_order
from flock3d.scene.hidden import check_hidden
from flock3d.scene.keys import flatten, with_changes
from flock3d.scene.plates.loading import load_plate
from flock3d.scene.settings import Scene, second_scene
from flock3d.scene.validation import ConflictError
from flock3d.scene.world.backdrop import load_panorama
from flock3d.scene.world.distance_fields import prepare_mesh
from flock3d.scene.world.followed_nodes import followed_nodes
from flock3d.scene.world.guidance_assets import load_guidance_assets

# The keys that decide which file is read. A formation's text needs the font.
FILE_KEY_SUFFIXES = (
    ".path",
    ".follow",
    ".clip",
    ".animate",
    "camera.file",
    "look.backdrop",
    "look.plate",
    "curve.file",
    "formation.image",
    "formation.mesh",
    "formation.text",
)


def check_files(scene: Scene, with_events: bool = True) -> None:
    """Load the files of the scene, of its second flock and, if asked, of its events.

    A scene with its events is a whole run, so the birds that it hides are checked too.
    """
    for side in filter(None, (scene, second_scene(scene))):
        for species in side.all_species.values():
            load_model(species.model)
        for mesh in side.meshes:
            prepare_mesh(mesh)
        dict(followed_nodes(side, {}))
        load_guidance_assets(side.all_species.values(), {})
    if scene.camera.file:
        load_track(scene.camera.file)
    if scene.look.backdrop:
        load_panorama(scene.look.backdrop)
    if scene.look.plate:
        load_plate(scene)
    if with_events:
        check_hidden(scene)
        _check_files_of_events(scene)


def may_name_a_file(key: str) -> bool:
    """Whether a change to a key may cause a file to be loaded."""
    is_of_a_model = ".model." in key and not key.endswith(".display_scale")
    return is_of_a_model or key.startswith("compare") or key == "meshes" or key.endswith(FILE_KEY_SUFFIXES)


def _check_files_of_events(scene: Scene) -> None:
    for event in in_firing_order(scene):
        changes = {key: value for key, value in flatten(event.set).items() if may_name_a_file(key)}
        if changes:
            with suppress(ConflictError):  # the changes may be valid only along with those that were filtered out
                scene = with_changes(scene, changes)
            check_files(scene, with_events=False)
