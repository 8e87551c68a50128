"""Resolving a scene's tables `flock`, `predators` and `species` into one mapping of `Species`, `Scene.all_species`.

The three differ only in their defaults. Everything past this file treats all species alike.
"""

import math
import re
from collections import deque
from operator import attrgetter
from typing import Any, Protocol

from pydantic import PrivateAttr

from flock3d.behaviors.registry import registered
from flock3d.behaviors.rule import Rule
from flock3d.core.declarations import Names, Section, declarations, setting
from flock3d.core.errors import Flock3DError
from flock3d.scene.keys import with_changes
from flock3d.scene.settings.flight import ALL, MAX_BIRDS, Flock, Hunting, Predators, Start
from flock3d.scene.settings.steering import Steering
from flock3d.scene.validation import ConflictError, CrossFieldError, NamedTableError

FLOCK, PREDATORS = "flock", "predators"
MAX_SPECIES = 16  # besides those two
RESERVED_SPECIES_NAMES = (FLOCK, PREDATORS, ALL, "bird", "birds", "predator")  # the last three by tracks and USD
READ_AS_MISSING = ("NA", "NaN", "nan", "None", "NULL", "null")  # by pandas, in the `kind` column of tracks
PREDATOR_SPEED_SHARES = {"min_speed": 0.35, "cruise_speed": 0.6}  # of their top speed


class Species(Steering, Hunting, Flock):
    """One species."""

    start: Start = setting(Start(), "Where its birds start.", in_panel=False, change="restart")
    _name: str = PrivateAttr(FLOCK)

    @property
    def name(self) -> str:
        return self.__pydantic_private__["_name"]  # type: ignore[index, no-any-return]  # `self._name` is much slower

    @property
    def integrator(self) -> str:
        """Its name. Vicsek's model defines the motion as well as the rule."""
        return "self_propelled" if self.rules == "vicsek" else self.flight

    @property
    def is_particle(self) -> bool:
        return bool(getattr(registered().get(self.integrator), "particle", False))

    @property
    def speed_limit(self) -> float:
        """m/s"""
        return math.inf if self.is_particle else self.max_speed

    @property
    def usual_speed(self) -> float:
        """m/s"""
        return self.cruise_speed if self.is_particle else min(max(self.cruise_speed, self.min_speed), self.max_speed)

    @property
    def user_rules(self) -> list[Rule]:
        """The behaviours that it names, even if they are off, and its integrator if that is a user's."""
        rules = [registered().get(name) for name in (*self.behaviors, self.integrator)]
        return [each for each in rules if each and not each.is_built_in]

    @property
    def feels_wind(self) -> bool:
        return self.integrator == "aerodynamic"


_DEFAULTS = Species()
_NO_FLOCKING = {
    rule: getattr(_DEFAULTS, rule).model_copy(update={"enabled": False})
    for rule in ("cohesion", "alignment", "separation")
}


class SpeciesTables(Protocol):
    """The part of a `Scene` that describes its species, besides the tables of `Steering`."""

    @property
    def flock(self) -> Flock: ...
    @property
    def predators(self) -> Predators: ...
    @property
    def species(self) -> dict[str, dict[str, Any]]: ...
    @property
    def start(self) -> Start: ...


def is_species_name(name: str) -> bool:
    """Whether it has the form of a name under [species]."""
    return name.lower() not in RESERVED_SPECIES_NAMES and bool(re.fullmatch(r"[^\W\d]\w{0,31}", name))


def keys_of_species(name: str) -> type[Section]:
    if not is_species_name(name):
        raise Flock3DError(
            f"a species cannot be named '{name[:40]}': use a letter and then up to 31 letters, digits and _, "
            f"but none of {', '.join(RESERVED_SPECIES_NAMES)}"
        )
    if name in READ_AS_MISSING:
        raise Flock3DError(f"a species cannot be named '{name}': pandas would read that in its tracks as missing")
    return Species


# Keyed by the tables, since a moving camera makes a new scene for each picture. Those hold dicts, and cannot be hashed.
_recently_resolved: deque[tuple[tuple[Any, ...], dict[str, Species]]] = deque(maxlen=8)


_read_tables = attrgetter("flock", "predators", "species", "start", *declarations(Steering))


def _is_same(a: Any, b: Any) -> bool:
    """A changed scene shares the tables that are unchanged, but has a new copy of each dict."""
    return a is b or (type(a) is dict and a == b)


def resolve_species(scene: SpeciesTables) -> dict[str, Species]:
    """In the order in which their birds get ids. Their `joins` and `hunts` list every such species by name."""
    key = _read_tables(scene)
    for other_key, resolved in tuple(_recently_resolved):
        if all(map(_is_same, other_key, key)):
            return resolved

    steering = {name: getattr(scene, name) for name in declarations(Steering)}
    hunting = {name: getattr(scene.predators, name) for name in declarations(Hunting)}
    flock = _DEFAULTS.model_copy(update={**vars(scene.flock), **steering, **hunting, "start": scene.start})
    species = {FLOCK: flock} | {name: _named_species(flock, name, keys) for name, keys in scene.species.items()}
    if sum(each.count for each in species.values()) > MAX_BIRDS:
        raise CrossFieldError(f"the species together must have at most {MAX_BIRDS:,} birds")
    resolved = _with_relations(species | {PREDATORS: _predators(scene.predators, flock)})
    _recently_resolved.appendleft((key, resolved))
    return resolved


def _named_species(flock: Species, name: str, keys: dict[str, Any]) -> Species:
    """It inherits the flock's settings, but not its leader, its relations or its listed starting positions."""
    inherited = flock.model_copy(
        update={
            "joins": (),
            "hunts": (),
            "leader": flock.leader.model_copy(update={"mode": "off"}),
            "start": flock.start.model_copy(update={"positions": (), "velocities": ()}),
        }
    )
    try:
        return with_changes(inherited, keys)
    except ConflictError as error:
        raise CrossFieldError(f"species.{name}: {error}") from None
    except Flock3DError as error:
        raise NamedTableError(f"species.{name}.{error}") from None


def _predators(table: Predators, flock: Species) -> Species:
    """They neither flock nor perch, and have no pitch limit."""
    speeds = {name: share * table.max_speed for name, share in PREDATOR_SPEED_SHARES.items()}
    inherited = {name: getattr(flock, name) for name in ("realism", "arbitration", "noise", "avoidance")}
    return _DEFAULTS.model_copy(update={**dict(table), **_NO_FLOCKING, **speeds, **inherited, "max_pitch": 90.0})


def _with_relations(species: dict[str, Species]) -> dict[str, Species]:
    """Expand "all", make `joins` symmetric, and give each species its name."""
    if len({name.lower() for name in species}) < len(species):
        raise CrossFieldError("two species must not have names that differ only in letter case")
    joins = {name: _expand(species, name, "joins") for name in species}
    hunts = {name: _expand(species, name, "hunts") for name in species}
    related = {}
    for name, each in species.items():
        flockmates = tuple(other for other in species if other in joins[name] or name in joins[other])
        flight = "kinematic" if each.rules == "vicsek" else each.flight  # particles have no wings, and feel no wind
        related[name] = each.model_copy(update={"joins": flockmates, "hunts": hunts[name], "flight": flight})
        related[name]._name = name
    return related


def _expand(species: dict[str, Species], name: str, key: str) -> Names:
    listed = getattr(species[name], key)
    for unknown in set(listed) - {ALL, *species}:
        raise CrossFieldError(
            f"{key} of {name} must name species of this scene ({', '.join(species)}), and not '{unknown}'"
        )
    return tuple(other for other in species if other != name and (other in listed or ALL in listed))
