from dataclasses import replace

import numpy as np
import pytest

from damcore import Board, Engine
from damcore._text.fen import write_fen
from damcore._weights import LOGIT, Scale, save_weights
from damcore.lab.training.calibration import fit_chances
from damcore.lab.training.fitting import fit
from damcore.lab.training.model import Model, new_parameters
from damcore.lab.training.shards import SAMPLE, SelfPlay, Style, as_samples, play, write_shard
from damcore.variants import INTERNATIONAL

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
    changed = 0
    for seed in range(20):
        shallow, defended = (
            as_samples(play(replace(JOB, style=style, games=1, seed=seed))[1])
            for style in (JOB.style, replace(JOB.style, defence_depth=6))
        )
        before_kings = np.argmax(np.append(shallow["kings"], 1) != 0)
        for field in ("own", "opp", "score"):
            assert (shallow[field][:before_kings] == defended[field][:before_kings]).all()
        changed += shallow.tobytes() != defended.tobytes()
    assert changed >= 3


@pytest.mark.parametrize("name", ["first", "second_bias", "third", "output", "material"])
def test_the_gradient_is_the_slope_of_the_loss(model, samples, name):
    gradient = model.gradient(samples)[name]
    direction, step = gradient / np.linalg.norm(gradient), 0.003
    losses = []
    for change in (step, -2 * step):
        model.parameters[name] += change * direction
        losses.append(model.loss(samples) * len(samples))
    assert (losses[0] - losses[1]) / (2 * step) == pytest.approx(np.linalg.norm(gradient), rel=0.05)


def test_fitting_learns_and_the_engine_computes_the_same_network(model, samples, tmp_path):
    write_shard(tmp_path / "shard", JOB, samples.tobytes())
    before = model.loss(samples)
    fit(model, [tmp_path / "shard"], 20_000, 0.005, np.random.default_rng(2), lambda _: None)
    assert model.loss(samples) < before / 2
    save_weights(tmp_path / "weights", "international", model.quantised(), Scale(), {})
    engine, scores = Engine(hash_mb=1, weights=tmp_path / "weights"), []
    for sample in samples[::40]:
        scores.append(engine.evaluate(board_of(sample)) * Scale().units_per_man / LOGIT)
    assert np.abs(scores - model.logits(samples[::40].copy())).mean() < 0.04


def test_chances_are_recovered_from_games_that_follow_them():
    rng, truth = np.random.default_rng(3), Scale(256, (1.5, 0.0), (2.0, 0.0))
    games = np.zeros(20_000, SAMPLE)
    games["score"] = rng.integers(-500, 500, len(games))
    games["own"] = (1 << rng.integers(4, 40, len(games))) - 1
    chances = np.array([truth.chances(int(score), 20) for score in games["score"]])
    luck = rng.random(len(games))
    games["result"] = (luck < chances[:, 0]).astype(int) - (luck > 1 - chances[:, 2])
    fitted = Scale(256, *fit_chances(games))
    for score in (-300, 0, 100, 400):
        assert fitted.chances(score, 20) == pytest.approx(truth.chances(score, 20), abs=0.02)
