"""The gpu engine: what it keeps to itself, that it repeats, and how it gives way."""

import copy
import pickle
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import moderngl
import numpy as np
import pytest

import flock3d
from flock3d import Flock3DError
from flock3d.core.files.paths import bundled_folder
from flock3d.engine.backends.glsl import emitter, program, tables
from flock3d.engine.codegen import CodeCache
from flock3d.engine.opengl.device import current_device, kernel_source
from flock3d.engine.table import Table
from flock3d.sim.timeline import Timeline
from tests.helpers import RULES, bits, fly, perched, start

ON_THE_GPU = {"engine": "gpu"}
DENSE = ON_THE_GPU | {"flock.count": 1500, "world.size": [20, 20, 20], "dt": 0.05}


@pytest.fixture(autouse=True)
def _opengl(gl):
    pass


def test_without_compute_shaders_it_stops_until_another_engine_is_set():
    sim = start(ON_THE_GPU | {"flock.count": 50})
    with pytest.raises(Flock3DError, match=r'OpenGL 4.3, and this driver has 3.3. The default engine is "numba"'):
        sim.step()
    sim.set("engine", "numba")
    assert bits(fly(sim, 0.2)) == bits(fly(start({"flock.count": 50}), 0.2))


@pytest.mark.gpu
@pytest.mark.parametrize("trouble", ["memory", "size", "shader"])
def test_in_the_middle_of_a_run_it_stops_and_loses_no_bird(trouble, gl, monkeypatch):
    sim = start(ON_THE_GPU | {"flock.count": 300})
    before = fly(sim, 0.1)
    if trouble == "memory":
        errors = iter(["GL_OUT_OF_MEMORY"])
        monkeypatch.setattr(moderngl.Context, "error", property(lambda _: next(errors, "GL_NO_ERROR")))
    elif trouble == "size":
        sim.set("flock.count", 20_000)
        device = current_device()
        monkeypatch.setitem(device.call(lambda: device._gl.info), "GL_MAX_SHADER_STORAGE_BLOCK_SIZE", 2_000_000)
    else:
        monkeypatch.setattr(emitter, "include_source", lambda _: "nonsense")
        monkeypatch.setattr(program, "_shaders", CodeCache(emitter.emit_shader))
        sim.set("cohesion.weight", 1.1)
    causes = {"memory": "too little graphics memory", "size": "in one piece", "shader": "refuses"}
    with pytest.raises(Flock3DError, match=causes[trouble]):
        sim.step()
    sim.set("engine", "numba")
    sim.step()
    assert 0 < np.abs(sim.frame.birds.positions[:300] - before.birds.positions).max() < 0.3


@pytest.mark.gpu
def test_a_run_repeats_bit_for_bit_however_it_is_sliced_and_no_slice_goes_far_over_the_budget(monkeypatch):
    whole, slices, run_slice = bits(fly(start(DENSE), 0.3)), [], program._Step.run_slice

    def logged(step, rows):
        report = run_slice(step, rows)
        slices.append((len(rows), int(report[0])))
        return report

    monkeypatch.setattr(program._Step, "run_slice", logged)
    monkeypatch.setattr(program, "WORK_BUDGET", 4000)
    assert bits(fly(start(DENSE), 0.3)) == whole
    assert slices[0] > (1500, 4000), "the first was stopped"
    assert max(work - rows for rows, work in slices) <= 4000, "each row notices at its next tally"
    assert sum(work > 4000 for _, work in slices) == 1


@pytest.mark.gpu
def test_where_the_driver_cuts_a_loop_short_it_stops():
    crowd = {"count": 70_000, "joins": ["flock"], **{rule: {"enabled": False} for rule in RULES}}
    sim = start(ON_THE_GPU | {"flock.count": 8, "cohesion.radius": 200, "species.crowd": crowd})
    with pytest.raises(Flock3DError, match="more neighbours than one thread"):
        sim.step()


@pytest.mark.gpu
def test_a_step_fetches_and_sends_as_little_for_many_birds_as_for_few():
    traffic = []
    for count in (100, 3000):
        sim = start(ON_THE_GPU | {"flock.count": count, "predators.patience": 60}, "murmuration")
        sim.step(4)
        before = current_device().traffic.copy()
        sim.step(8)
        traffic.append([current_device().traffic[name] - before[name] for name in ("sent", "fetched")])
    assert traffic[0] == traffic[1]
    assert max(traffic[0]) < 8 * 2500, "the sums for the flock's centre are most of it"


@pytest.mark.gpu
def test_a_frame_is_a_snapshot_that_is_fetched_only_when_it_is_read_in_any_thread():
    sim, twin = (start(ON_THE_GPU | {"flock.count": 2000}, "murmuration") for _ in range(2))
    frame, fetched = fly(sim, 0.3), current_device().traffic["fetched"]
    assert (len(frame.birds), frame.birds.ids[-1], frame.overview().center.shape) == (2000, 1999, (3,))
    assert current_device().traffic["fetched"] == fetched
    sim.step(12)
    with ThreadPoolExecutor() as other:
        assert other.submit(bits, frame).result() == bits(fly(twin, 0.3))
    assert bits(pickle.loads(pickle.dumps(frame))) == bits(frame)
    assert frame.overview().center == pytest.approx(frame.birds.positions.mean(axis=0), abs=1e-3)
    assert not frame.birds.positions.flags.writeable


@pytest.mark.gpu
def test_rewinding_and_a_take_give_the_same_bits_through_landings_catches_and_changes(tmp_path):
    hunted = {"flock.count": 60, "dt": 0.05, "predators": {"count": 2, "catches": True, "max_speed": 25}}
    sim = Timeline(flock3d.load_scene("meadow", ON_THE_GPU | hunted))
    fly(sim, 1)
    sim.set({"perching.stop_mode": True, "flock.count": 80, "perception.delay": 0.1})
    sim.set_state(velocities=[3, 0, 6])
    end = fly(sim, 9)
    assert end.catches
    assert perched(end).any()
    sim.save(tmp_path / "take.toml")
    sim.seek(0.7)
    assert bits(fly(sim, 9.3)) == bits(end)
    assert bits(fly(flock3d.Simulation(flock3d.load_scene(tmp_path / "take.toml")), 10)) == bits(end)


@pytest.mark.gpu
def test_the_inspector_is_told_what_numpy_tells_it():
    sim = start(ON_THE_GPU | {"flock.count": 200, "look.selected": 7}, "meadow")
    fly(sim, 0.5)
    plain = copy.copy(sim)
    plain.set("engine", "numpy")
    ours, theirs = (fly(each, 1 / 60).steering for each in (sim, plain))
    assert ours.radii == theirs.radii
    assert len(ours.neighbors["cohesion"]) > 3
    assert {name: ids.tolist() for name, ids in ours.neighbors.items()} == {
        name: ids.tolist() for name, ids in theirs.neighbors.items()
    }
    for own, their in zip(ours.contributions, theirs.contributions, strict=True):
        assert np.array([own.asked, own.granted]) == pytest.approx(np.array([their.asked, their.granted]), abs=1e-3)


@pytest.mark.gpu
@pytest.mark.parametrize("period", [0, 40])
def test_a_table_answers_on_the_gpu_as_it_does_in_numpy(period):
    random, rows = np.random.default_rng(period), range(8, 700)
    made = Table.of(position=random.normal(19, 3, (3, 700)), state=random.integers(0, 4, 700))
    table = Table(made.data, made.dtypes, made.offsets, made.groups, (period,) * 3)
    table["position"][:] -= period * np.rint(table["position"] / 40)
    there, some = tables.resident(table), random.permutation(700)[:99]
    for each in (table, there):
        each.put("position", some[:5], [[1], [2], [3]])
    limits = {"position": (np.array([[-20], [-30], [0]]), None), "state": (1, 2)}
    assert 20 < there.count_within(rows, **limits) == len(table.rows_within(rows, **limits))
    assert np.array_equal(there.rows_within(rows, **limits), table.rows_within(rows, **limits))
    assert np.array_equal(there.take("position", some), table.take("position", some))
    assert there.mean("position", [rows]) == pytest.approx(table.mean("position", [rows]), abs=1e-3)


@pytest.mark.gpu
def test_the_reference_compiler_takes_every_kernel_and_none_needs_more_than_twelve_buffers(tmp_path, unavailable):
    if not shutil.which("glslangValidator"):
        unavailable("glslangValidator is needed; Debian has it in glslang-tools")
    for scene in ("murmuration", "tower"):
        start(ON_THE_GPU | {"flock.count": 20, "perching.stop_mode": True}, scene).step()
    shaders = bundled_folder("shaders")
    written = [kernel_source(path.relative_to(shaders).with_suffix("").as_posix()) for path in shaders.rglob("*.comp")]
    for index, source in enumerate({*written, *current_device()._kernels}):
        assert source.count("layout(std430") <= 12
        (tmp_path / f"{index}.comp").write_text(source, "utf-8")
    done = subprocess.run(["glslangValidator", *tmp_path.iterdir()], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
