"""`damcore train` with gates of two short games: the real ones would be most of a tiny run."""

import sys
from dataclasses import replace

import pytest

from damcore.lab.training import plan, run
from damcore_cli.draughts import main

COMMAND = [sys.executable, __file__, "train"]


def shorten_gates(patch):
    def scaled_plan(*arguments):
        return [
            replace(step, gate_games=2, gate_nodes=200) for step in plan.scaled_plan(*arguments)
        ]

    patch.setattr(run, "scaled_plan", scaled_plan)


if __name__ == "__main__":
    shorten_gates(pytest.MonkeyPatch())
    main()
