"""A real Dask cluster on loopback. Import the `dask_cluster` fixture where it is needed."""

import pytest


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
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as cluster:
        yield Cluster(cluster)
