import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from PIL import Image

import flock3d
from flock3d.cli import main

ROOT = Path(__file__).parents[1]
MODEL_MODULES = ("DracoPy", "fast_simplification", "meshopt")
DRAWING_MODULES = ("av", "glfw", "imgui_bundle", "moderngl", "moderngl_window", *MODEL_MODULES)


@pytest.mark.usefixtures("gl")
def test_a_wheel_finds_its_shaders_fonts_models_scenes_and_viewer_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    viewer = {path.relative_to(ROOT) for path in (ROOT / "flock3d/web/viewer").rglob("*.*")}
    assert viewer
    assert all((tmp_path / "site" / path).exists() for path in viewer)
    program = "import flock3d.cli; print(flock3d.__file__); flock3d.cli.main()"
    arguments = ["render", "meadow", "--seconds", "0", "--size", "320x180", "--panel", "-o", "shot.png"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert Path(done.stdout.strip()).is_relative_to(tmp_path)
    assert Image.open(tmp_path / "shot.png").size == (320, 180)


@pytest.mark.parametrize(
    ("system", "machine", "kernel", "python", "draws"),
    [
        ("linux", "x86_64", "#1 SMP PREEMPT_DYNAMIC", "3.14", True),
        ("linux", "x86_64", "#1 SMP PREEMPT_DYNAMIC", "3.15", False),
        ("linux", "aarch64", "#1 SMP PREEMPT_DYNAMIC", "3.11", False),
        ("win32", "AMD64", "10.0.22631", "3.11", True),
        ("win32", "ARM64", "10.0.26100", "3.13", False),
        ("darwin", "arm64", "Darwin Kernel Version 23.1.0: Mon Oct  9 21:27:24 PDT 2023", "3.13", True),
        ("darwin", "arm64", "Darwin Kernel Version 22.6.0: Wed Jul  5 22:22:05 PDT 2023", "3.13", False),
        ("darwin", "x86_64", "Darwin Kernel Version 23.1.0: Mon Oct  9 21:27:24 PDT 2023", "3.13", False),
    ],
)
def test_drawing_is_installed_only_where_it_has_wheels(system, machine, kernel, python, draws):
    needed = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
    there = {"sys_platform": system, "platform_machine": machine, "platform_version": kernel, "python_version": python}
    assert any(each.marker.evaluate(there) for each in needed if "draw" in each.extras) == draws


def test_without_the_packages_that_draw_even_letters_fly_and_drawing_says_what_it_needs(tmp_path):
    program = f"""
import sys
sys.modules.update(dict.fromkeys({DRAWING_MODULES}))
from flock3d.cli import main
for line in ("run notebook --seconds 0.1 -o t.csv --metrics m.csv", "analyze t.csv -o a.csv", "", "render -o a.png"):
    try:
        main(line.split())
    except SystemExit as stopped:
        print("status", stopped.code)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    statuses = [line for line in done.stdout.splitlines() if line.startswith("status")]
    assert statuses == ["status 0", "status 0", "status 2", "status 2"], done.stderr
    assert done.stderr.count('pip install ".[draw]"') == 2


def test_a_checkout_that_asks_for_crlf_still_gets_scripts_that_run(tmp_path):
    def git(*arguments):
        subprocess.run(["git", "-c", "core.autocrlf=true", *arguments], cwd=tmp_path, check=True, capture_output=True)

    shutil.copy(ROOT / ".gitattributes", tmp_path)
    script = Path(shutil.copy(ROOT / "scripts" / "run", tmp_path))
    git("init")
    git("add", ".")
    script.unlink()
    git("checkout-index", "--all", "--force")
    assert b"\r" not in script.read_bytes()


def test_the_command_the_package_and_the_wheel_state_one_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"flock3d {flock3d.__version__}\n"
    assert WheelBuilder(str(ROOT)).metadata.version == flock3d.__version__


def test_the_lock_names_no_registry():
    assert "://" not in (ROOT / "requirements.lock").read_text("utf-8")


def test_the_citation_is_of_this_release_and_names_no_person():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_text("utf-8"))
    assert (citation["title"], citation["version"]) == ("flock3d", flock3d.__version__)
    assert citation["authors"] == [{"name": "The flock3d project"}]
    assert (citation["cff-version"], bool(citation["message"])) == ("1.2.0", True)
