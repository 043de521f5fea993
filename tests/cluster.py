"""A real Dask cluster on loopback. Import the `dask_cluster` fixture where it is needed."""

import sys

import pytest

# A forked worker has its imports done.
START_METHOD = "forkserver" if sys.platform == "linux" else "spawn"
# Dask's measurements of itself would keep an idle cluster busy.
SETTINGS = {
    "distributed.admin.tick.interval": "1s",
    "distributed.worker.profile.enabled": False,
    "distributed.worker.multiprocessing-method": START_METHOD,
}


class Cluster:
    def __init__(self, local_cluster):
        self._cluster = local_cluster
        self.address = local_cluster.scheduler_address

    def kill_a_worker(self):
        """As a power cut would. Its nanny starts a new one."""
        import psutil

        psutil.Process(next(iter(self._cluster.workers.values())).pid).kill()


@pytest.fixture(scope="module")
def dask_cluster():
    """Two worker processes of one thread each: `.address` and `.kill_a_worker()`."""
    distributed = pytest.importorskip("distributed")
    import dask

    with (
        dask.config.set(SETTINGS),
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
    ):
        yield Cluster(cluster)
