"""Reading the images of a baked stage, from `stages/`."""

from PIL import Image

from flock3d.core.files.paths import bundled_folder

GROUND_TILES = {"meadow": 192.0, "marsh": 2400.0, "sea": 96.0}  # m, after which the live ground's maps repeat
FARMLAND_TILE = 2560.0  # m
BARK_MAP = ("trees", "bark_shape")  # its folder and its name
MAX_LEVEL = 3  # a JPEG can be decoded at down to an eighth of its size


def read_baked(stage: str, name: str, level: int = 0) -> Image.Image:
    """With its sides halved `level` times. The files are stored upside down, as OpenGL takes them."""
    with Image.open(bundled_folder("stages") / stage / f"{name}.jpg") as image:
        image.draft(None, (image.width >> level, image.height >> level))
        image.load()
        return image
