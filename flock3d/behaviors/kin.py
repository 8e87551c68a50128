"""The relations between species."""

from enum import StrEnum


class Kin(StrEnum):
    """A set of species, relative to a bird's own. No value here is a valid name for a species."""

    ALL = "all"
    OWN = "its own"
    FLOCKMATES = "its flockmates"  # its own species, and those that it joins
    PEERS = "its peers"  # all that are neither its hunters nor its prey
    PREY = "its prey"
    HUNTERS = "its hunters"
