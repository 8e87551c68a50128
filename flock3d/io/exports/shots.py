"""What the writers of 3D shots share."""

from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Scalars
from flock3d.scene.creatures.creature import standing_lifts
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import ARRAYS, Birds
from flock3d.sim.frame import Frame

ASPECT_RATIO = 16 / 9  # of a shot's camera
NEAR_CLIP = 0.05  # m
FAR_CLIP = 20_000  # m
ROUGHNESS = 0.9  # of every material


def exported_spans(birds: Birds, species: Species) -> Scalars:
    """(N,) m"""
    return species.model.display_scale * birds.wingspans(species)


def on_their_feet(birds: Birds, species: Species) -> Birds:
    """The birds, moved so that at the display scale they stand on their perches."""
    lifts = standing_lifts(birds, species.model.display_scale) * birds.wingspans(species)
    if not lifts.any():
        return birds
    arrays = {name: getattr(birds, name) for name in ARRAYS}
    arrays["positions"] = birds.positions + lifts[:, None] * birds.ups
    return Birds(birds.ids, **arrays)


class SpeciesModels:
    """The settings that each species had when it first had birds. A shot holds one model for each species."""

    def __init__(self) -> None:
        self.species: dict[str, Species] = {}

    def add(self, frame: Frame) -> None:
        """Record new species, and refuse a change of model. A change of size is only a scale, so it is allowed."""
        for birds, species in frame.groups:
            if not len(birds):
                continue
            first_model = self.species.setdefault(species.name, species).model
            scales = {"size": first_model.size, "display_scale": first_model.display_scale}
            if species.model.model_copy(update=scales) != first_model:
                raise Flock3DError(
                    f"the model of {species.name} changes at {frame.time:g} s, and a shot has one for each species; "
                    "write the part before and the part after as two shots"
                )
