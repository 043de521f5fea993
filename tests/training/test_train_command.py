import json
import shutil
import subprocess
import time
from functools import partial
from pathlib import Path

import pytest

from damcore import Board, Engine
from damcore._weights import load_weights
from damcore.lab.training.folder import Folder, Recipe
from damcore.lab.training.plan import REFINING
from tests.cases import DATA, WOLDOUBY
from tests.cluster import dask_cluster  # noqa: F401
from tests.training.quick import COMMAND, shorten_gates

TINY = ["--effort", "0.002", "--generations", "2", "--seed", "5", "--variant", "american"]
WEIGHTS = "american.weights"


@pytest.fixture
def train(run_here, monkeypatch):
    shorten_gates(monkeypatch)
    return partial(run_here, "damcore", "train")


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    result = subprocess.run(
        [*COMMAND, folder, *TINY, "--jobs=1", "--json"], capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")
    *generations, last = map(json.loads, result.stdout.splitlines())
    assert [generation["generation"] for generation in generations] == [1, 2]
    assert last["weights"] == str(folder / WEIGHTS)
    return folder


def wait_for(folder, pattern, process):
    while not list(folder.glob(pattern)):
        assert process.poll() is None
        time.sleep(0.002)


def test_a_run_leaves_a_network_and_a_plot(undisturbed):
    engine = Engine(hash_mb=1, weights=undisturbed / WEIGHTS)
    assert engine.analyse(Board(variant="american"), depth=4).best_move
    assert (undisturbed / "learning-curve.png").read_bytes().startswith(b"\x89PNG")


def test_a_killed_run_with_a_damaged_shard_resumes_to_the_same_network(
    train, undisturbed, tmp_path
):
    with subprocess.Popen([*COMMAND, tmp_path, *TINY, "--jobs", "1"]) as process:
        wait_for(tmp_path, "generation-02/00000.samples", process)
        process.kill()
    (tmp_path / "generation-01" / "00001.samples").write_bytes(b"damcore samples\n")
    assert train(tmp_path, *TINY, "--jobs", 1).returncode == 0
    assert (tmp_path / WEIGHTS).read_bytes() == (undisturbed / WEIGHTS).read_bytes()


def test_a_cluster_that_loses_a_worker_trains_the_same_network(
    undisturbed,
    tmp_path,
    dask_cluster,  # noqa: F811
):
    command = [*COMMAND, tmp_path, *TINY, "--scheduler", dask_cluster.address]
    with subprocess.Popen(command) as process:
        wait_for(tmp_path, "generation-01/*.samples", process)
        dask_cluster.kill_a_worker()
        assert process.wait(300) == 0
    assert (tmp_path / WEIGHTS).read_bytes() == (undisturbed / WEIGHTS).read_bytes()


def test_a_folder_is_never_taken_over(train, undisturbed, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for folder, cause in (tmp_path, "holds other files"), (undisturbed, "--seed 5"):
        result = train(folder)
        assert result.returncode == 2
        assert cause in result.stderr


@pytest.mark.parametrize(
    ("version", "width", "positions"), [("version-1", [], 528), ("version-2", ["--width=128"], 795)]
)
def test_a_folder_of_an_earlier_release_goes_on(train, tmp_path, version, width, positions):
    folder = shutil.copytree(DATA / version / "training", tmp_path / "run")
    options = "--variant", "american", "--effort", 0.001, "--generations", 2, "--jobs", 1
    result = train(folder, *options, *width, "--json")
    first, second, _ = map(json.loads, result.stdout.splitlines())
    assert (first["positions"], second["generation"]) == (positions, 2)
    assert load_weights(folder / WEIGHTS).variant == "american"


def test_a_run_goes_on_from_a_network_into_a_wider_one(train, tmp_path, monkeypatch):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path / "tables"))
    origin, folder = DATA / "version-1" / "international.weights", tmp_path / "run"
    options = "--effort", 0.0001, "--generations", 1, "--jobs", 1
    result = train(folder, "--from", origin, "--width", 384, *options)
    assert result.returncode == 0
    trained = folder / "generation-01" / "network.weights"
    arrays = load_weights(trained).arrays
    assert len(arrays["first_bias"]) == 2 * 384
    assert any(arrays["pattern_weights"])
    for more, cause in (
        ([folder], "--width 384 --from"),
        ([tmp_path / "new", "--from", trained, "--width", 256], "cannot be narrowed"),
        ([tmp_path / "new", "--from", folder / "run.json"], "run.json is not a damcore weights"),
        ([tmp_path / "new", "--width", 300], "width must be 128, 256"),
    ):
        refused = train(*more, *options)
        assert refused.returncode == 2
        assert cause in refused.stderr
    assert not (tmp_path / "new").exists()


def test_refining_has_its_own_schedule_and_is_not_mixed_with_another(train, tmp_path):
    options = "--variant", "frisian", "--effort", 0.00001, "--generations", 1, "--jobs", 1
    result = train(tmp_path / "run", "--from", "shipped", "--refine", *options)
    assert f"generation 1/{len(REFINING)}:" in result.stdout
    for more, cause in (
        ([tmp_path / "run", "--from", "shipped"], "--refine --from"),
        ([tmp_path / "new", "--refine"], "--refine needs a network"),
    ):
        refused = train(*more, *options)
        assert refused.returncode == 2
        assert cause in refused.stderr


def test_a_game_may_start_from_the_network_of_another_on_its_board(tmp_path):
    origin = DATA / "version-1" / "international.weights"
    folder = Folder(tmp_path / "killer", Recipe("killer", 1, 1.0), origin)
    scores = [
        Engine(hash_mb=1, weights=weights).evaluate(Board(WOLDOUBY, variant))
        for weights, variant in ((origin, "international"), (folder.weights(0), "killer"))
    ]
    assert scores[0] == scores[1] != 0
    with pytest.raises(ValueError, match="is for international, not for american"):
        Folder(tmp_path / "checkers", Recipe("american", 1, 1.0), origin)


def test_a_run_may_start_from_the_shipped_network(tmp_path):
    folder = Folder(tmp_path / "run", Recipe("frisian", 1, 1.0), Path("shipped"))
    engines = Engine(hash_mb=1), Engine(hash_mb=1, weights=folder.weights(0))
    shipped, start = (engine.evaluate(Board(WOLDOUBY, "frisian")) for engine in engines)
    assert shipped == start != 0
