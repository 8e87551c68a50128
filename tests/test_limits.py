"""Oversized and invalid input is refused with a message that names the cause, and in little memory."""

import contextlib
import json
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import flock3d
from flock3d import Flock3DError, Scene
from flock3d.core.lookup import all_settings
from tests.gltf_files import square
from tests.helpers import bits, start

# Runs each argument as a command line in one process capped at 2 GB, and prints its exit status and its stderr.
RUN_CAPPED = """
import contextlib, io, json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2)
from flock3d.cli import main
for line in sys.argv[1:]:
    with contextlib.redirect_stderr(io.StringIO()) as stderr:
        try:
            main(line.split())
        except SystemExit as stop:
            print(json.dumps([stop.code, stderr.getvalue()]))
"""
NUMERIC = {key: each for key, each in all_settings(Scene).items() if each.kind in ("whole", "number", "vector")}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_every_limit_is_refused_by_name_under_a_cap_of_two_gigabytes(in_empty_folder):
    files = {
        "obstacles.toml": "[[obstacles]]\n" * 501,
        "trees.toml": "[[trees]]\n" * 51,
        "events.toml": "[[events]]\n" * 3_000_000,
        "deep.toml": "a = " + "[" * 100_000,
        "letters.txt": "a" * 20_001,
        "faces.obj": "v 0 0 0" + "\nf 1 1 1" * 2_000_001,
        "copies.gltf": square(nodes=[{"mesh": 0}] * 20_001),
        "rows.csv": "t,id,x,y\n" + "\n" * 10_000_002,
    }
    for name, text in files.items():
        (in_empty_folder / name).write_text(text)
    for name in ("huge.toml", "huge.glb", "huge.csv", "huge.txt"):
        with (in_empty_folder / name).open("wb") as file:
            file.truncate(5 * 10**9)
    os.mkfifo("pipe.toml")
    run = "run -o t.csv"
    render = "render -o t.png"
    causes = {
        f"{run} --birds 1000000000000": "1,000,000",
        f"{run} --set predators.count=101": "0 to 100",
        f"{run} obstacles.toml": "limit of 500",
        f"{run} trees.toml": "limit of 50",
        f"{run} events.toml": "limit of 450,000",
        f"{run} deep.toml": "nested too deeply",
        f"{run} letters.txt": "20,000",
        f"{run} pipe.toml": "not a plain file",
        f"{run} huge.toml": "200 MB",
        f"{run} --set text.file=huge.txt": "1 MB",
        f"{render} faces.obj": "2,000,000 triangles",
        f"{render} copies.gltf": "20,000 nodes",
        f"{render} huge.glb": "300 MB",
        f"{render} --size 100000x100000": "8192",
        "analyze rows.csv": "10,000,000 rows",
        "analyze huge.csv": "500 MB",
    }
    done = subprocess.run([sys.executable, "-c", RUN_CAPPED, *causes], capture_output=True, text=True, check=True)
    for (line, cause), answer in zip(causes.items(), done.stdout.splitlines(), strict=True):
        status, stderr = json.loads(answer)
        assert (status, cause in stderr) == (2, True), f"{line}: {stderr}"


@pytest.mark.usefixtures("in_empty_folder")
def test_a_picture_too_large_for_the_memory_is_refused(gl):
    if sys.platform != "linux" or "llvmpipe" not in gl.info["GL_RENDERER"]:
        pytest.skip("only a software renderer's memory can be capped")
    line = "render --seconds 0 --size 8192x8192 -o t.png"
    done = subprocess.run([sys.executable, "-c", RUN_CAPPED, line], capture_output=True, text=True, check=True)
    status, stderr = json.loads(done.stdout)
    assert (status, "not enough graphics memory" in stderr) == (2, True), stderr


def test_no_number_may_be_nan_infinite_true_or_out_of_range_and_a_refusal_changes_nothing():
    items = {"trees": [{}], "poles": [{}], "obstacles": [{}], "camera.keyframes": [{}], "flock.count": 5}
    sim = start(items)
    untouched = start(items)
    for key, declared in NUMERIC.items():
        low, high = declared.meta.within
        for wrong in (np.nan, np.inf, -np.inf, True, low - 1, high + 1):
            value = [high, wrong, high] if declared.kind == "vector" else wrong
            with pytest.raises(Flock3DError, match=key.split(".")[0]):
                sim.set({"flock.noise": 3, key: value})
    sim.step(2)
    untouched.step(2)
    assert (sim.scene, bits(sim.frame)) == (untouched.scene, bits(untouched.frame))


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | st.just("\0.obj") | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["set", "0", "", "seed"]), inner),
    max_leaves=5,
)


@settings(max_examples=400)
@given(key=st.sampled_from(list(all_settings(Scene))) | JUNK, value=JUNK)
def test_any_junk_is_refused_with_a_message_or_else_saves_and_loads(tmp_path_factory, key, value):
    sim = start({"flock.count": 1, "trees": [{"perches": 1}], "obstacles": [{}]})
    path = tmp_path_factory.getbasetemp() / "junk.toml"
    with contextlib.suppress(Flock3DError):
        sim.set(key, value)
    sim.save(path)
    assert flock3d.load_scene(path).flock.count == 1
