"""What a change of settings takes before a session can make it: a restart, or rewriting for the second flock."""

from flock3d.core.lookup import change_scope
from flock3d.scene.events.schedule import view_changes
from flock3d.scene.keys import Changes, differences, with_changes
from flock3d.scene.settings import Scene


def needs_restart(changes: Changes) -> bool:
    return any(change_scope(Scene, key) in ("restart", "never") for key in changes)


def changes_for_second_flock(scene: Scene, second: Scene, changes: Changes) -> Changes:
    """An edit of the second flock is stored as its differences from the first. Both flocks share the view."""
    shared = view_changes(changes)
    overrides = {
        key: value
        for key, value in differences(scene, with_changes(second, changes)).items()
        if not key.startswith(("compare", "events")) and key not in shared
    }
    return {"compare.set": overrides, **shared}
