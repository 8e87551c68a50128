"""Compiled kernels are cached on disk, but never used once damaged or stale."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest

import flock3d
from flock3d.engine.kernels.jit import kernel

KERNELS = """
from flock3d.engine.kernels.jit import callback, kernel
from flock3d.engine.layouts.cpu import WORD

@kernel
def size_of(words):
    return WORD * words

@callback
def size_in_c(words):
    return WORD * words

sizes = size_of(3), size_in_c.ctypes(3)
loaded = len(size_of.stats.cache_hits), size_in_c.cache_hits
"""


@pytest.mark.parametrize("damage", [lambda code: code[: len(code) // 2], lambda code: b"", bytes.swapcase])
def test_a_damaged_kernel_is_compiled_again_and_kept_again(tmp_path, monkeypatch, damage):
    def start():
        names = runpy.run_path(str(tmp_path / "kernels.py"), run_name="__main__")
        assert names["sizes"] == (12, 12)
        return names["loaded"]

    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "kernels.py").write_text(KERNELS)
    assert [start(), start()] == [(0, 0), (1, 1)]
    for path in (tmp_path / "cache").glob("*/*"):
        path.write_bytes(damage(path.read_bytes()))
    assert [start(), start()] == [(0, 0), (1, 1)]


def test_a_kernel_is_compiled_again_when_an_upgrade_changes_a_constant_in_another_file(tmp_path):
    def start():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        done = subprocess.run([sys.executable, "kernels.py"], cwd=tmp_path, env=environment, capture_output=True)
        return done.stdout.decode().strip() or done.stderr

    shutil.copytree(Path(flock3d.__file__).parent / "engine", tmp_path / "flock3d" / "engine")
    (tmp_path / "flock3d" / "__init__.py").touch()  # the engine needs nothing else, and the rest is slow to import
    (tmp_path / "kernels.py").write_text(f"{KERNELS}print(sizes)")
    assert start() == "(12, 12)"
    layout = tmp_path / "flock3d" / "engine" / "layouts" / "cpu.py"
    layout.write_text(layout.read_text("utf-8") + "WORD = 8\n", "utf-8")
    assert start() == "(24, 24)"


def test_with_nowhere_to_keep_compiled_code_a_kernel_still_runs(monkeypatch):
    monkeypatch.setattr("numba.core.caching._CacheLocator.ensure_cache_path", lambda _: os.mkdir("/no/such/folder"))  # noqa: PTH102

    def doubled(number):
        return 2 * number

    assert kernel(doubled)(21) == 42
