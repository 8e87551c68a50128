"""The species of a scene, each with every setting filled in. `flock` and `predators` are two of them."""

import re
from collections import deque
from typing import TYPE_CHECKING, Any

from pydantic import PrivateAttr

from flock3d.core.declarations import Names, Section, declarations, setting
from flock3d.core.errors import Flock3DError
from flock3d.scene.keys import with_changes
from flock3d.scene.settings.flight import ALL, MOST_BIRDS, Flock, Hunting, Start
from flock3d.scene.settings.steering import Steering
from flock3d.scene.validation import Conflict, ConflictError, Refusal

if TYPE_CHECKING:
    from flock3d.scene.settings import Scene

FLOCK, PREDATORS = "flock", "predators"
MOST_SPECIES = 16  # besides those two
TAKEN = (FLOCK, PREDATORS, ALL, "bird", "birds", "predator")  # tracks and USD have the last three for the first two
READ_AS_MISSING = ("NA", "NaN", "nan", "None", "NULL", "null")  # by pandas, in the `kind` column of tracks
PREDATOR_SPEEDS = {"min_speed": 0.35, "cruise_speed": 0.6}  # as shares of the top speed


class Species(Steering, Hunting, Flock):
    """One species."""

    start: Start = setting(Start(), "Where its birds start.", in_panel=False, change="restart")
    _name: str = PrivateAttr(FLOCK)

    @property
    def name(self) -> str:
        return self._name


def is_species_name(name: str) -> bool:
    """Whether it has the form of a further species' name."""
    return name.lower() not in TAKEN and bool(re.fullmatch(r"[^\W\d]\w{0,31}", name))


def keys_of_species(name: str) -> type[Section]:
    if not is_species_name(name):
        raise Flock3DError(
            f"a species cannot be named '{name[:40]}': use a letter and then up to 31 letters, digits and _, "
            f"but none of {', '.join(TAKEN)}"
        )
    if name in READ_AS_MISSING:
        raise Flock3DError(f"a species cannot be named '{name}': pandas would read that in its tracks as missing")
    return Species


_recent: deque[tuple[tuple[Any, ...], dict[str, Species]]] = deque(maxlen=8)


def species_of(scene: "Scene") -> dict[str, Species]:
    """In the order in which they get their ids. Their `joins` and `hunts` list every such species by name."""
    steering = {name: getattr(scene, name) for name in declarations(Steering)}
    key = (scene.flock, scene.predators, scene.species, scene.start, *steering.values())
    for known, species in tuple(_recent):  # a moving camera makes a new scene for each picture
        if known == key:
            return species
    hunting = {name: getattr(scene.predators, name) for name in declarations(Hunting)}
    flock = Species.model_construct(**dict(scene.flock), **steering, **hunting, start=scene.start)
    others = {name: _own(flock, name, changes) for name, changes in scene.species.items()}
    if sum(each.count for each in (flock, *others.values())) > MOST_BIRDS:
        raise Conflict(f"the species together must have at most {MOST_BIRDS:,} birds")
    species = _related({FLOCK: flock, **others, PREDATORS: _predators(scene)})
    _recent.appendleft((key, species))
    return species


def _own(flock: Species, name: str, changes: dict[str, Any]) -> Species:
    """It has the flock's settings, but not its leader, its relations or its birds' own places."""
    inherited = flock.model_copy(
        update={
            "joins": (),
            "hunts": (),
            "leader": flock.leader.model_copy(update={"mode": "off"}),
            "start": flock.start.model_copy(update={"positions": (), "velocities": ()}),
        }
    )
    try:
        return with_changes(inherited, changes)
    except ConflictError as error:
        raise Conflict(f"species.{name}: {error}") from None
    except Flock3DError as error:
        raise Refusal(f"species.{name}.{error}") from None


def _predators(scene: "Scene") -> Species:
    """They neither flock nor perch, and have no pitch limit."""
    plain = Species()
    off = {
        rule: getattr(plain, rule).model_copy(update={"enabled": False})
        for rule in ("cohesion", "alignment", "separation")
    }
    speeds = {name: share * scene.predators.max_speed for name, share in PREDATOR_SPEEDS.items()}
    shared = {name: getattr(scene.flock, name) for name in ("realism", "arbitration", "noise")}
    return plain.model_copy(
        update={**dict(scene.predators), **off, **speeds, **shared, "avoidance": scene.avoidance, "max_pitch": 90.0}
    )


def _related(species: dict[str, Species]) -> dict[str, Species]:
    if len({name.lower() for name in species}) < len(species):
        raise Conflict("two species must not have names that differ only in letter case")
    joins, hunts = ({name: _named(species, name, key) for name in species} for key in ("joins", "hunts"))
    related = {}
    for name, each in species.items():
        mates = tuple(other for other in species if other in joins[name] or name in joins[other])
        flight = "kinematic" if each.rules == "vicsek" else each.flight  # his particles have no wings, and feel no wind
        related[name] = each.model_copy(update={"joins": mates, "hunts": hunts[name], "flight": flight})
        related[name]._name = name
    return related


def _named(species: dict[str, Species], name: str, key: str) -> Names:
    listed = getattr(species[name], key)
    for unknown in set(listed) - {ALL, *species}:
        raise Conflict(f"{key} of {name} must name species of this scene ({', '.join(species)}), and not '{unknown}'")
    return tuple(other for other in species if other != name and (other in listed or ALL in listed))
