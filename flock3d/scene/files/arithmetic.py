"""The arithmetic version, which says whether this release reproduces a saved flight bit for bit.

It is stored in saved scene files, but is not a setting.
"""

import logging
from pathlib import Path
from typing import Any

from flock3d.core.errors import Flock3DError
from flock3d.scene.keys import flatten

ARITHMETIC = 5  # raise it with any change that gives the same scene different bits
FIRST_VERSION = 1  # its files may have no version key
KEY = "arithmetic"
HELP = "The version of the arithmetic with which the file was saved. Leave it out of a scene that you write."

# A file saved by the first release is recognized by having all of these keys, which no handwritten file does.
# Never add to them.
FIRST_RELEASE_KEYS = """
    format description seed dt engine trees poles obstacles events flock.count flock.rules flock.min_speed
    flock.max_speed flock.cruise_speed flock.max_acceleration flock.max_turn_rate flock.max_pitch flock.realism
    flock.arbitration flock.noise flock.model.path flock.model.forward flock.model.up flock.model.size
    flock.model.flap predators.count predators.style predators.max_speed predators.max_acceleration
    predators.max_turn_rate predators.chase_weight predators.flee_weight predators.flee_radius predators.model.path
    predators.model.forward predators.model.up predators.model.size predators.model.flap cohesion.enabled
    cohesion.weight cohesion.radius cohesion.whole_flock alignment.enabled alignment.weight alignment.radius
    separation.enabled separation.weight separation.radius perception.neighbors perception.nearest perception.wanted
    perception.max_radius perception.blind_angle leader.mode leader.weight leader.distance leader.waypoints
    leader.turn leader.climb roost.weight roost.position roost.radius roost.swell roost.gathering avoidance.method
    goal.weight goal.position scare.active scare.position scare.direction scare.radius perching.stop_mode
    perching.radius perching.attraction perching.min_rest perching.takeoff_rate text.file text.size tracks.file
    tracks.up world.size world.boundary world.flat compare.enabled compare.set start.region start.room
    start.positions start.velocities camera.mode camera.yaw camera.pitch camera.field_of_view camera.speed
    camera.chase_distance camera.chase_yaw camera.chase_pitch camera.scripted camera.keyframes look.color_by
    look.trails look.time_of_day look.clouds look.guides look.quality measures.plots measures.plotted
    measures.linking_distance measures.collision_distance measures.shape playback.paused playback.speed
"""

log = logging.getLogger(__name__)


def stamp() -> dict[str, int]:
    """The entry to add to a file that is being saved."""
    return {KEY: ARITHMETIC}


def stored_version(table: dict[str, Any]) -> int | None:
    """The version with which a scene file was saved, or None if it is handwritten."""
    if KEY not in table:
        is_first_release = flatten(table).keys() >= set(FIRST_RELEASE_KEYS.split())
        return FIRST_VERSION if is_first_release else None
    version = table[KEY]
    if type(version) is not int or version < FIRST_VERSION:
        raise Flock3DError(f"{KEY} must be a whole number from {FIRST_VERSION}, or be left out")
    return version


def mismatch(version: int | None) -> str:
    """The rest of a sentence about a file with another version, or "" if there is no mismatch."""
    if version in (None, ARITHMETIC):
        return ""
    return f"was flown with version {version} of the arithmetic, and this flock3d has version {ARITHMETIC}"


def warn_of_mismatch(path: Path, version: int | None) -> None:
    difference = mismatch(version)
    if difference:
        log.warning(
            "%s %s. It starts the same, but the flight will differ in detail. To keep a flight permanently, "
            "write its tracks: flock3d run -o tracks.npz",
            path.name,
            difference,
        )
