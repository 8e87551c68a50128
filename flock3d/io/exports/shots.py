"""What the writers of 3D shots share."""

from collections.abc import Callable

from flock3d.core.errors import Flock3DError
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings.species import Species
from flock3d.sim.frame import Frame

ASPECT = 16 / 9  # of the picture that a shot's camera makes
MOST_GLB_BIRDS = 5000
MOST_GLB_POSES = 2_000_000  # birds times frames

AddFrame = Callable[[Frame, Camera], None]


class Cast:
    """Each species as it is when it first has birds. A shot has one model for each."""

    def __init__(self) -> None:
        self.species: dict[str, Species] = {}

    def add(self, frame: Frame) -> None:
        for species in (species for birds, species in frame.groups if len(birds)):
            first = self.species.setdefault(species.name, species).model
            if species.model.model_copy(update={"size": first.size}) != first:
                raise Flock3DError(
                    f"the model of {species.name} changes at {frame.time:g} s, and a shot has one for each species; "
                    "write the part before and the part after as two shots"
                )
