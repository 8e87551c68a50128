"""Which names a user's state may have. It is an attribute of a bird, a colouring, and a column of tracks."""

from collections.abc import Collection, Iterable

from flock3d.behaviors.bird import RESERVED_NAMES
from flock3d.behaviors.rule import Rule
from flock3d.core.declarations import Names

COLORINGS = ("plumage", "speed", "heading", "crowding", "state", "group", "species")  # in any letter case
# What tracks hold under a name of their own, beyond the attributes of a bird.
TRACK_TITLES = frozenset({"t", "kind", "scene", *(prefix + axis for prefix in ("", "v", "u", "h") for axis in "xyz")})


def component_titles(name: str) -> Names:
    """The columns of a vector."""
    return tuple(f"{name}_{axis}" for axis in "xyz")


def vector_names(titles: Collection[str]) -> Names:
    """The vectors that some columns make."""
    stems = (title.removesuffix("_x") for title in titles if title.endswith("_x"))
    return tuple(stem for stem in stems if stem and all(each in titles for each in component_titles(stem)))


def name_fault(name: str, built_in: Iterable[Rule]) -> str | None:
    """Why state cannot have a name, if it cannot."""
    if name in TRACK_TITLES:
        return f"its state cannot be named '{name}', which tracks have already; choose another word"
    is_taken = name in RESERVED_NAMES or str(name).lower() in COLORINGS or any(name in each.state for each in built_in)
    if is_taken or not str(name).isidentifier():
        return f"its state cannot be named '{name}'; choose another word"
    return None


def title_fault(rules: Iterable[Rule]) -> str | None:
    """Why the columns of these rules' state could not be told apart, if they could not."""
    kinds = {name: rule.column_types[name] for rule in rules for name in rule.state}
    scalars = [name for name, kind in kinds.items() if not kind.is_vector]
    vectors = [name for name, kind in kinds.items() if kind.is_vector]
    for name in vectors:
        for title in component_titles(name):
            if title in kinds:
                return f"the state '{title}' has the name that tracks give a component of '{name}'; rename one of them"
    lookalikes = vector_names(scalars)
    if lookalikes:
        titles = ", ".join(component_titles(lookalikes[0]))
        return f"tracks would take the states {titles} for one vector; make them one"
    return None
