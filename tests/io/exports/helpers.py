"""Writing exports, and reading them back. Pillow writes GIF and PNG, so FFmpeg reads them."""

import av
import OpenImageIO
from PIL import Image
from pxr import Sdf
from pygltflib import GLTF2

from flock3d.io.exports.base import ExportRequest
from flock3d.io.exports.formats import FORMATS_BY_SUFFIX
from flock3d.scene.camera.orbit import Camera

SHOT = "meadow --birds 40 --start 0.5 --seconds 0.4 --fps 25 --size 160x90 --set camera.mode=chase"
LONG_NAME = "Möwen_über_dem_weiten_Meer_12345"
SPECIES_COMING_AND_GOING = f"""
flock = {{ count = 4, model.path = "sphere" }}
predators.model.path = "sphere"
species."{LONG_NAME}" = {{ count = 3, joins = ["flock"] }}
species."椋鳥".count = 2
events = [
    {{ time = 0.2, set = {{ "species.late" = {{ count = 1, model.path = "falcon", hunts = ["flock"] }} }} }},
    {{ time = 0.4, set = {{ "species.椋鳥" = [] }} }},
]
"""


def open_shot(path, scene, fps, birds_only=False):
    return FORMATS_BY_SUFFIX[path.suffix].open(ExportRequest(path, scene, fps, 1, birds_only))


def write_shot(shot, frames):
    with shot as write:
        for frame in frames:
            write(frame, Camera.of_scene(frame.scene, 1.5))


def decode_frames(path, channels="rgb24"):
    with av.open(str(path)) as container:
        return [frame.to_ndarray(format=channels).astype(int) for frame in container.decode(video=0)]


def decode_picture(path, channels="rgb24"):
    return decode_frames(path, channels)[0]


def read_scene_text(name):
    if name.endswith((".mp4", ".mov")):
        with av.open(f"file:{name}") as container:
            return container.metadata["comment"]
    if name.endswith(".exr"):
        return OpenImageIO.ImageBuf(name).spec()["scene"]
    if name.endswith(".glb"):
        return GLTF2.load(name).asset.extras["scene"]
    if name.endswith((".usdc", ".usda")):
        return Sdf.Layer.OpenAsAnonymous(name).customLayerData["scene"]
    with Image.open(name) as picture:
        return picture.info["comment"].decode() if name.endswith(".gif") else picture.info["scene"]
