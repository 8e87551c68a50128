"""What to call a scene's creatures, since not all are birds."""

import re
from typing import NamedTuple

from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import Species


class Vocabulary(NamedTuple):
    replacements: dict[str, str]  # for our words about birds

    def say(self, text: str) -> str:
        """One of our texts about birds, for these creatures."""

        def replaced(match: re.Match[str]) -> str:
            words = self.replacements[match[0].lower()]
            return words.capitalize() if match[0][0].isupper() else words

        return re.sub(rf"(?i)\b({'|'.join(self.replacements)})\b", replaced, text) if self.replacements else text


BIRDS = Vocabulary({})
FISH = Vocabulary({"bird": "fish", "birds": "fish", "flock": "school", "fly": "swim", "flying": "swimming"})
LETTERS = Vocabulary({"bird": "letter", "birds": "letters"})
ANIMALS = Vocabulary({"a bird": "an animal", "bird": "animal", "birds": "animals", "fly": "move", "flying": "moving"})
NAMED_MODELS = ("starling", "pigeon", "crow", "gull", "hawk", "falcon", "shark")


def vocabulary_of(scene: Scene) -> Vocabulary:
    if scene.text.file:
        return LETTERS
    if scene.look.stage == "sea" or scene.flock.model.path in ("fish", "shark"):
        return FISH
    return ANIMALS if scene.tracks.file else BIRDS


def name_of_kind(scene: Scene, species: Species, count: int = 1) -> str:
    """Such as "hawk" or "starlings". The model of recorded tracks is only a guess, and so does not name them."""
    ending = "" if count == 1 else "s"
    is_named = species.model.path in NAMED_MODELS and not (scene.tracks.file or scene.text.file)
    if is_named:
        return species.model.path + ending
    return f"predator{ending}" if species.hunts else vocabulary_of(scene).say(f"bird{ending}")


def title_of_kind(scene: Scene, species: Species) -> str:
    """What heads a bird's card. A species under [species] goes by its own name."""
    return species.name if species.name in scene.species else name_of_kind(scene, species).capitalize()
