"""Bake `stages/`: `python -m scripts.stages [PART...]`. All of it takes about five minutes on two cores."""

import sys
from collections.abc import Callable

import numpy as np

from flock3d.core.files.paths import bundled_folder
from flock3d.graphics.stage.daylight import DAYLIGHT_FILE
from scripts.stages import marsh, meadow, sea
from scripts.stages.atmosphere import bake_daylight
from scripts.stages.bark import bark_maps
from scripts.stages.clouds import bake_clouds
from scripts.stages.images import save_images
from scripts.stages.land import bake_land

FOLDER = bundled_folder("stages")
PARTS: dict[str, Callable[[], None]] = {
    "daylight": lambda: np.savez_compressed(FOLDER / DAYLIGHT_FILE, allow_pickle=False, **bake_daylight()._asdict()),
    "meadow-ground": lambda: save_images(meadow.ground_maps(), FOLDER / "meadow"),
    "meadow-clouds": lambda: save_images(bake_clouds(meadow.CUMULUS), FOLDER / "meadow"),
    "meadow-land": lambda: save_images(bake_land(meadow.landscape()), FOLDER / "meadow"),
    "marsh-ground": lambda: save_images(marsh.ground_maps(), FOLDER / "marsh"),
    "marsh-clouds": lambda: save_images(bake_clouds(marsh.CUMULUS), FOLDER / "marsh"),
    "marsh-land": lambda: save_images(bake_land(marsh.landscape()), FOLDER / "marsh"),
    "sea-ground": lambda: save_images(sea.ground_maps(), FOLDER / "sea"),
    "bark": lambda: save_images(bark_maps(), FOLDER / "trees"),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
        print(part, flush=True)
