import sys

from flock3d.app.doctor import checks
from flock3d.app.doctor.checks import Check
from flock3d.cli import doctor
from tests.cli import broken_checks


def test_every_check_runs_even_after_one_crashes_and_a_failure_gets_its_advice(flock3d, monkeypatch):
    versions, *_ = checks.CHECKS
    monkeypatch.setattr(doctor, "CHECKS", [Check("Driver", broken_checks.crash, "Rest."), versions])
    printed = flock3d("doctor", status=1)
    assert printed.startswith("Driver\n  so far so good in ~")
    assert "  FAILED: it crashed, with status 139\n  Advice: Rest.\nVersions\n" in printed
    assert "llvmlite==" in printed
    assert printed.endswith("Failed: Driver.\n")


def test_without_the_packages_that_draw_no_driver_is_blamed(flock3d, monkeypatch):
    monkeypatch.setattr(doctor, "CHECKS", [check for check in checks.CHECKS if check.draws])
    monkeypatch.setitem(sys.modules, "moderngl", None)
    assert flock3d("doctor").count("not tried") == 4


def test_a_check_that_hangs_is_given_up(flock3d, monkeypatch):
    monkeypatch.setattr(doctor, "CHECKS", [Check("Driver", broken_checks.hang, "Rest.")])
    monkeypatch.setattr(doctor, "CHECK_TIMEOUT_SECONDS", 0.1)
    assert "did not finish within 0.1 s" in flock3d("doctor", status=1)
