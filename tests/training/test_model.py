from dataclasses import replace

import numpy as np
import pytest

from damcore import Board, Engine
from damcore._text.fen import write_fen
from damcore._weights import LOGIT, Scale, load_weights, save_weights
from damcore.lab.training.calibration import fit_chances
from damcore.lab.training.fitting import fit
from damcore.lab.training.model import Model
from damcore.lab.training.parameters import grown, new_parameters, quantised, restored
from damcore.lab.training.plan import Generation
from damcore.lab.training.shards import (
    SAMPLE,
    SelfPlay,
    Style,
    as_samples,
    build_tables,
    piece_counts,
    play,
    write_shard,
)
from damcore.tables import probe
from damcore.variants import INTERNATIONAL
from tests.cases import DATA

JOB = SelfPlay(0, "international", "simple", Style(2, 2), games=150, seed=1)


@pytest.fixture(scope="module")
def samples():
    return as_samples(play(JOB)[1])


@pytest.fixture
def model():
    return Model("international", new_parameters(128, np.random.default_rng(1)))


def board_of(sample):
    own, opp, kings, side = (int(sample[name]) for name in ("own", "opp", "kings", "side"))
    state = (opp, own, kings, side) if side else (own, opp, kings, side)
    return Board(write_fen(state, INTERNATIONAL))


def test_self_play_is_repeatable_and_keeps_quiet_positions(samples):
    assert play(JOB)[1] == samples.tobytes()
    assert not any(move.captured for s in samples[::20] for move in board_of(s).legal_moves)
    assert np.corrcoef(np.tanh(samples["score"] / 256), samples["target"])[0, 1] > 0.8


def test_a_deeper_defence_changes_a_game_only_once_there_is_a_king():
    changed = changed_early = 0
    for seed in range(20):
        shallow, defended = (
            as_samples(play(replace(JOB, style=style, games=1, seed=seed))[1])
            for style in (JOB.style, replace(JOB.style, defence_depth=6))
        )
        before_kings = np.argmax(np.append(shallow["kings"], 1) != 0)
        early = (game[["own", "opp", "score"]][:before_kings] for game in (shallow, defended))
        changed_early += next(early).tolist() != next(early).tolist()
        changed += shallow.tobytes() != defended.tobytes()
    # A king that is made and taken within one exchange is in no sample.
    assert changed >= 3 > changed_early


@pytest.mark.parametrize("name", ["first", "second_bias", "third", "output", "material"])
def test_the_gradient_is_the_slope_of_the_loss(model, samples, name):
    gradient = model.gradient(samples, lambda *_: None)[name]
    direction, step = gradient / np.linalg.norm(gradient), 0.003
    losses = []
    for change in (step, -2 * step):
        model.parameters[name] += change * direction
        losses.append(model.loss(samples) * len(samples))
    assert (losses[0] - losses[1]) / (2 * step) == pytest.approx(np.linalg.norm(gradient), rel=0.05)


def test_a_stored_network_that_is_grown_scores_as_before(samples):
    stored = load_weights(DATA / "version-1" / "international.weights")
    parameters = restored(stored.arrays)
    again = quantised("international", parameters)
    assert {name: data for name, (_, _, data) in again.items()} == stored.arrays
    wider = grown(parameters, 384, np.random.default_rng(1))
    before, after = (Model("international", each).logits(samples) for each in (parameters, wider))
    assert after == pytest.approx(before, abs=1e-4)


def test_patterns_alone_learn_and_the_engine_finds_the_same_ones(model, samples, tmp_path):
    write_shard(tmp_path / "shard", JOB, samples.tobytes())
    rng = np.random.default_rng(2)
    model = Model("international", grown(model.parameters, 128, rng))
    before = model.logits(samples)
    loss_before = model.loss(samples)
    fit(
        model, [tmp_path / "shard"], 20_000, schedule(rate=0, pattern_rate=0.3), rng, lambda _: None
    )
    assert model.loss(samples) < loss_before / 2
    assert np.abs(model.logits(samples) - before).mean() > 0.2
    assert gap_to_the_engine(model, samples, tmp_path) < 0.06


def test_self_play_with_tables_knows_a_draw_that_counting_does_not(monkeypatch, tmp_path):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    build_tables.cache_clear()
    style = replace(JOB.style, finished_share=1, table_pieces=3)
    samples = as_samples(play(replace(JOB, style=style))[1])
    build_tables.cache_clear()
    small = samples[piece_counts(samples) == 3]
    drawn = small[[probe(board_of(sample)).result == "draw" for sample in small]]
    assert len(drawn) > 10
    assert np.abs(drawn["score"]).max() == 0


def test_fitting_learns_and_the_engine_computes_the_same_network(model, samples, tmp_path):
    write_shard(tmp_path / "shard", JOB, samples.tobytes())
    before = model.loss(samples)
    rng = np.random.default_rng(2)
    fit(model, [tmp_path / "shard"], 20_000, schedule(rate=0.005), rng, lambda _: None)
    assert model.loss(samples) < before / 2
    assert gap_to_the_engine(model, samples, tmp_path) < 0.04


def test_fitting_can_learn_the_scores_in_place_of_the_labels(model, samples, tmp_path):
    misleading = samples.copy()
    misleading["score"], misleading["target"] = LOGIT, 0.1
    write_shard(tmp_path / "shard", JOB, misleading.tobytes())
    step = schedule(rate=0.02, score_share=1)
    fit(model, [tmp_path / "shard"], 20_000, step, np.random.default_rng(2), lambda _: None)
    assert np.median(model.logits(samples)) == pytest.approx(1, abs=0.2)


def schedule(**rates):
    return Generation(JOB.games, JOB.style, window=1, epochs=1, **rates)


def gap_to_the_engine(model, samples, tmp_path):
    arrays = quantised("international", model.parameters)
    save_weights(tmp_path / "weights", "international", arrays, Scale(), {})
    engine, scores = Engine(hash_mb=1, weights=tmp_path / "weights"), []
    for sample in samples[::40]:
        scores.append(engine.evaluate(board_of(sample)) * Scale().units_per_man / LOGIT)
    return np.abs(scores - model.logits(samples[::40].copy())).mean()


def test_chances_are_recovered_from_games_that_follow_them():
    rng, truth = np.random.default_rng(3), Scale(256, (1.5, 0.0), (2.0, 0.0), 2.0)
    games = np.zeros(20_000, SAMPLE)
    games["score"] = rng.integers(-500, 500, len(games))
    games["own"] = (1 << rng.integers(4, 40, len(games))) - 1
    chances = np.array([truth.chances(int(score), 20) for score in games["score"]])
    luck = rng.random(len(games))
    games["result"] = (luck < chances[:, 0]).astype(int) - (luck > 1 - chances[:, 2])
    fitted = fit_chances(games)
    for score in (-300, 0, 100, 400):
        assert fitted.chances(score, 20) == pytest.approx(truth.chances(score, 20), abs=0.02)
