"""The committed IR is that of the kernels' source, and suits any processor."""

import json
import re

import pytest
from llvmlite import binding

from flock3d.engine.backends.llvm.compiler import LIBRARY_CALLS
from flock3d.engine.backends.llvm.native import MANIFEST, module_ir
from flock3d.engine.layouts import cpu
from flock3d.scene.world import colliders
from kernels.build import digests

BUILT = json.loads(MANIFEST.read_text("utf-8"))


def test_the_ir_is_as_new_as_its_source():
    current = {module: digests.source_digest(module) for module in digests.entry_modules()}
    assert current == {module: each["source"] for module, each in BUILT.items()}, "run `python -m kernels`"


@pytest.mark.parametrize(("owner", "constant", "module"), [(colliders, "SKIN", "perches"), (cpu, "BOXES", "tree")])
def test_it_is_out_of_date_once_a_constant_that_it_holds_has_changed(monkeypatch, owner, constant, module):
    monkeypatch.setattr(owner, constant, 77)
    assert digests.source_digest(module) != BUILT[module]["source"]
    assert digests.source_digest("scheduler") == BUILT["scheduler"]["source"]


def test_it_is_out_of_date_once_a_file_that_it_imports_indirectly_has_changed(monkeypatch, tmp_path):
    for path in digests.SOURCE.rglob("*.py"):
        copy = tmp_path / "kernels" / path.relative_to(digests.SOURCE)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(path.read_text("utf-8") + "\n" * (path.name == "triangles.py"), "utf-8")
    monkeypatch.setattr(digests, "SOURCE", tmp_path / "kernels")
    stale = {module for module in BUILT if digests.source_digest(module) != BUILT[module]["source"]}
    assert stale == {"bvh", "collisions", "moving_collisions", "perches"}


@pytest.mark.parametrize("triple", ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"])
def test_on_the_plainest_processor_it_calls_only_what_the_loader_provides(triple):
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    machine = binding.Target.from_triple(triple).create_target_machine(opt=0)
    called = set()
    for module in BUILT:
        parsed = binding.parse_assembly(module_ir(module))
        parsed.triple, parsed.data_layout = triple, str(machine.target_data)
        called |= set(
            re.findall(r"^\s(?:callq|bl)\s+(\w+)(?:@PLT)?$|movabsq\s\$([a-z]+),", machine.emit_assembly(parsed), re.M)
        )
    names = {"".join(groups) for groups in called}
    assert "memset" in names
    assert names <= set(LIBRARY_CALLS)
