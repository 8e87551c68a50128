from flock3d.io.exports.base import ExportRequest
from flock3d.io.exports.formats import FORMATS_BY_SUFFIX


def open_shot(path, scene, fps, birds_only=False):
    return FORMATS_BY_SUFFIX[path.suffix].open(ExportRequest(path, scene, fps, 1, birds_only))
