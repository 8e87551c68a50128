import pytest
from distributed import LocalCluster

from flock3d import Flock3DError
from flock3d.analysis.sweeps import pools


def test_a_worker_with_another_release_gives_no_result(monkeypatch):
    in_this_process = {"processes": False, "protocol": "inproc://", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, **in_this_process) as cluster,
        pools.open_pool(scheduler=cluster.scheduler_address) as map_unordered,
    ):
        assert list(map_unordered(abs, [-2])) == [(0, 2)]
        monkeypatch.setattr(pools, "RELEASE", "flock3d 0.0")
        with pytest.raises(Flock3DError, match=r"a worker has flock3d 0\.0"):
            list(map_unordered(abs, [-2]))


def test_a_process_that_dies_fails_only_its_own_job():
    with pools.open_pool(1) as map_unordered:
        results = dict(map_unordered(eval, ["1 + 1", "__import__('os')._exit(9)", "2 + 2"]))
    assert (results[0], results[2]) == (2, 4)
    assert isinstance(results[1], Exception)
