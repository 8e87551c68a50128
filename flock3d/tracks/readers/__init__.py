"""One small reader for each format. Each gives a `Sheet`, and none runs anything that a file holds."""

from pathlib import Path

from flock3d.errors import Flock3DError
from flock3d.files import check_readable, read_text
from flock3d.scene.settings.place import TrackFile
from flock3d.tracks.limits import MOST_MEGABYTES, PICKLES, TrackFault
from flock3d.tracks.readers import deeplabcut, hdf5, idtracker, matlab, mot, numpy_files, sleap, text, trex
from flock3d.tracks.sheet import Sheet

LARGEST = 20_000  # MB, of a file whose arrays are sized before they are read


def read_sheet(path: Path, settings: TrackFile) -> Sheet:
    ending = path.suffix.lower()
    check_readable(path, LARGEST)
    if ending in PICKLES:
        raise TrackFault(numpy_files.PICKLED)
    if ending in (".xlsx", ".xls", ".ods"):
        raise TrackFault("it is a spreadsheet; save it as CSV")
    try:
        if ending == ".npz":
            return trex.in_its_terms(numpy_files.read_npz(path), settings)
        if ending == ".npy":
            return numpy_files.read_npy(path)
        if ending == ".mat":
            return matlab.read(path)
        if ending in (".h5", ".hdf5", ".slp"):
            return _read_hdf5(path, settings.point)
    except OSError as error:
        raise Flock3DError(
            f"cannot read {path}: {error.strerror or f'it is damaged, or not a {ending} file'}"
        ) from error
    content = read_text(path, MOST_MEGABYTES, any_code_page=True)
    if deeplabcut.wrote(content):
        return deeplabcut.read(content, settings.point)
    sheet = text.read(content, settings.chosen)
    sheet = trex.in_its_terms(sleap.in_its_terms(idtracker.in_its_terms(sheet, path)), settings)
    return sheet if settings.chosen else mot.in_its_terms(sheet, path)


def _read_hdf5(path: Path, point: str) -> Sheet:
    with hdf5.opened(path) as file:
        if arrays := hdf5.arrays_in(file):
            if "trajectories" in arrays:
                return idtracker.read(file, arrays)
            if {"tracks", "node_names"} <= arrays.keys():
                return sleap.read(arrays, point)
            if {"instances", "frames"} <= arrays.keys():
                raise TrackFault("it is a SLEAP project; there, use File > Export Analysis HDF5 or CSV")
        if any(name.endswith(("/table", "/block0_values")) for name in arrays):
            raise TrackFault(
                "pandas wrote it, with its titles pickled, and unpickling can run code. Export it as CSV: in "
                "DeepLabCut, with save_as_csv=True or analyze_videos_converth5_to_csv"
            )
        return numpy_files.of_arrays("HDF5", {name: hdf5.values(each) for name, each in arrays.items()})
