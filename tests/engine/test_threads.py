import os
import subprocess
import sys


def test_threads_and_a_fresh_compile_change_no_bit_and_only_the_compile_is_announced(tmp_path):
    program = (
        "import flock3d, hashlib;"
        "sim = flock3d.Simulation(flock3d.load_scene('boids', {'flock.count': 10_000, 'world.size': [200, 90, 200]}));"
        "sim.step(10); sim.set('perception.neighbors', 'nearest'); sim.step(10);"
        "print(hashlib.sha1(sim.frame.birds.positions.tobytes()).hexdigest())"
    )
    fresh, cached = (
        subprocess.run(
            [sys.executable, "-c", program],
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_NUM_THREADS": threads},
            capture_output=True,
            text=True,
            check=True,
        )
        for threads in ("1", "3")
    )
    assert fresh.stdout == cached.stdout
    assert "Compiling" in fresh.stderr
    assert cached.stderr == ""
