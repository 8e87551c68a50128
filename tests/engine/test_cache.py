"""What is cached is used again, unless it is damaged or was made from something else."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from flock3d.engine import cache
from flock3d.engine.cache import cached

FLIGHT = """
import flock3d, hashlib, sys
scene = flock3d.load_scene("boids", {"flock.count": 3000, "world.size": [140, 60, 140], "trees": [{}]})
sim = flock3d.Simulation(scene)
sim.step(20)
print(hashlib.sha1(sim.frame.birds.positions.tobytes()).hexdigest(), "numba" in sys.modules)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FLOCK3D_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_an_entry_is_made_once_for_each_set_of_inputs(folder):
    assert [cached(lambda each=each: each, "a", "bc") for each in (b"first", b"second")] == [b"first", b"first"]
    assert cached(lambda: b"other", "ab", "c") == b"other"


@pytest.mark.parametrize(
    "damage", [lambda code: code[:-1], lambda code: b"", bytes.swapcase, lambda code: code + b"\0"]
)
def test_a_damaged_entry_is_made_again_and_kept_again(folder, damage):
    cached(lambda: b"first", "key")
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [cached(lambda each=each: each, "key") for each in (b"second", b"third")] == [b"second", b"second"]


def test_an_intact_entry_under_anothers_name_is_a_miss(folder):
    cached(lambda: b"one", "one")
    (first,) = folder.iterdir()
    cached(lambda: b"two", "two")
    (second,) = set(folder.iterdir()) - {first}
    second.write_bytes(first.read_bytes())
    assert cached(lambda: b"again", "two") == b"again"


def test_a_cache_that_cannot_be_written_is_still_read(folder, monkeypatch):
    def refuse(*_):
        raise PermissionError

    cached(lambda: b"kept", "old")
    monkeypatch.setattr(type(folder), "write_bytes", refuse)
    assert (cached(lambda: b"anew", "old"), cached(lambda: b"made", "new")) == (b"kept", b"made")
    assert len(list(folder.iterdir())) == 1


def test_a_cache_that_cannot_exist_only_costs_time(folder):
    folder.write_text("a file is in the way")
    assert cached(lambda: b"made", "key") == b"made"


def test_past_its_limit_the_oldest_entries_go_and_no_other_file(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2500)
    folder.mkdir()
    (folder / "thesis.entry").write_bytes(bytes(9000))
    for key in "abc":
        for path in folder.iterdir():
            os.utime(path, (0, path.stat().st_mtime - 10))
        cached(lambda: bytes(1000), key)
    assert (folder / "thesis.entry").exists()
    assert [cached(lambda: b"gone", key) == b"gone" for key in "cba"] == [False, False, True]


def test_processes_that_share_a_new_cache_fly_the_same_bits_on_any_threads_and_after_damage(folder):
    def flight(threads):
        environment = os.environ | {"FLOCK3D_THREADS": str(threads)}
        return subprocess.run(
            [sys.executable, "-c", FLIGHT], env=environment, capture_output=True, text=True, check=True
        )

    with ThreadPoolExecutor() as pool:
        first, beside = pool.map(flight, (1, 3))
    written = {path: path.stat().st_mtime_ns for path in folder.iterdir()}
    later = flight(2)
    assert {path: path.stat().st_mtime_ns for path in folder.iterdir()} == written, "it baked and compiled nothing"
    for path in written:
        path.write_bytes(path.read_bytes()[:-200])
    mended = flight(2)
    assert first.stdout == beside.stdout == later.stdout == mended.stdout
    assert first.stdout.split()[1] == "False", "numba is only a build tool"
    assert "Compiling" in first.stderr + beside.stderr
    assert later.stderr == ""
