import shutil

import pytest

from damcore import tables
from damcore.tables import _store


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with the tables of up to three pieces. Do not change it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DAMCORE_TABLES", str(tmp_path_factory.mktemp("built")))
        tables.Build(3).run(threads=3)
        return tables.folder()


@pytest.fixture
def nothing_shipped(monkeypatch):
    """Only for a test with its own folder of tables: what was opened is cached by folder."""
    monkeypatch.setattr(_store, "SHIPPED_PIECES", 0)


@pytest.fixture
def own_copy(built, tmp_path, monkeypatch):
    """The same tables, in use and free to be damaged."""
    folder = shutil.copytree(built, tmp_path / "tables")
    monkeypatch.setenv("DAMCORE_TABLES", str(folder))
    return folder
