import shutil

import pytest

from damcore import tables


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with the tables of up to three pieces. Do not change it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DAMCORE_TABLES", str(tmp_path_factory.mktemp("built")))
        tables.Build(3).run(threads=3)
        return tables.folder()


@pytest.fixture
def three_pieces(built, monkeypatch):
    monkeypatch.setenv("DAMCORE_TABLES", str(built))


@pytest.fixture
def own_copy(built, tmp_path, monkeypatch):
    """The same tables, in use and free to be damaged."""
    folder = shutil.copytree(built, tmp_path / "tables")
    monkeypatch.setenv("DAMCORE_TABLES", str(folder))
    return folder
