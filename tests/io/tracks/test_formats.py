"""The table of readers."""

import pkgutil

from flock3d.io.tracks import readers
from flock3d.io.tracks.formats import READERS
from flock3d.io.tracks.readers.dispatch import import_reader


def test_the_table_lists_every_reader_and_each_has_both_functions():
    modules = {module.name for module in pkgutil.iter_modules(readers.__path__)} - {"dispatch"}
    assert sorted(entry.module for entry in READERS) == sorted(modules)
    for reader in map(import_reader, READERS):
        assert callable(reader.recognizes)
        assert callable(reader.read)
