"""A run holds one copy of its birds between steps."""

import subprocess
import sys

PROGRAM = """
import gc, os, threading
os.environ["FLOCK3D_THREADS"] = "2"
import flock3d
from flock3d.engine import threads
from flock3d.engine.table import Table
pool, _ = threads._thread_pool(os.getpid())
busy = threading.Event()  # as on a loaded machine, no helper gets round to its queue
pool.submit(busy.wait, 60)
sim = flock3d.Simulation(flock3d.load_scene("boids", {"flock.count": 777}))
gc.disable()  # a flying run makes too little garbage to set it off
sim.step(3)
print(sum(isinstance(each, Table) and each.count >= 777 and "velocity" in each.dtypes for each in gc.get_objects()))
busy.set()
"""


def test_the_first_steps_of_a_process_leave_no_old_table_behind():
    ran = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert ran.stdout.strip() == "1", ran.stderr
