"""A take flies the same on any processor."""

import os
import subprocess
import sys

from numpy._core._multiarray_umath import __cpu_dispatch__

from scripts import fingerprints


def test_this_processor_flies_the_stored_bits(capsys):
    fingerprints.main()
    assert "fly the stored bits" in capsys.readouterr().out


def test_so_does_one_with_no_vector_features():
    plainest = {"FLOCK3D_CPU": "generic", "NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__)}
    ran = subprocess.run(
        [sys.executable, "-m", "scripts.fingerprints"],
        env=os.environ | plainest | {"FLOCK3D_THREADS": "3"},
        cwd=fingerprints.STORED.parents[1],
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
