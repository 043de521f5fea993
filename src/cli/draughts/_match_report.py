"""The result of a match, for people and for scripts."""

import click

from damcore.lab.match import Game, Match, Sprt

from ..output import print_json, printable, report_note


class MatchReport:
    def __init__(self, match: Match, sprt: Sprt | None) -> None:
        self._match, self._sprt = match, sprt
        self._seconds = [0.0, 0.0]

    def add(self, game: Game) -> None:
        for engine, seconds in enumerate(game.seconds[:: 1 if game.number % 2 else -1]):
            self._seconds[engine] += seconds
        if game.forfeited:
            report_note(f"game {game.number} is forfeited: {game.detail}")

    def progress_note(self) -> str:
        """Short enough to fit beside the bar in 80 columns."""
        standing = self._match.standing
        note = f"+{standing.wins} ={standing.draws} -{standing.losses}, Elo {round(standing.elo):+}"
        return note + (f", LLR {self._sprt.llr(standing.pairs):.2f}" if self._sprt else "")

    def print_json(self, interrupted: bool) -> None:
        standing, sprt, test = self._match.standing, self._sprt, None
        if sprt:
            test = {
                "verdict": standing.verdict,
                "llr": round(sprt.llr(standing.pairs), 3),
                "bounds": [round(bound, 3) for bound in sprt.bounds],
            }
        has_pairs = any(standing.pairs)
        print_json(
            {
                "engines": self._match.names,
                "games": standing.games,
                "wins": standing.wins,
                "draws": standing.draws,
                "losses": standing.losses,
                "score": round(standing.score, 4) if standing.games else None,
                "elo": round(standing.elo, 1) if has_pairs else None,
                "elo_95": [round(elo, 1) for elo in standing.elo_interval] if has_pairs else None,
                "pairs": standing.pairs,
                "forfeits": standing.forfeits,
                "seconds": [round(seconds, 3) for seconds in self._seconds],
                "sprt": test,
                "interrupted": interrupted,
            }
        )

    def print_text(self, interrupted: bool) -> None:
        standing = self._match.standing
        first, second = map(printable, self._match.names)
        note = ", interrupted" if interrupted else ""
        click.echo(f"{first} against {second}: {standing.games} games{note}")
        if not standing.games:
            return
        click.echo(standing)
        click.echo(f"Pairs that scored 0, 1, 2, 3, 4 points: {', '.join(map(str, standing.pairs))}")
        click.echo(f"Thinking time: {self._seconds[0]:.1f} s and {self._seconds[1]:.1f} s")
        if any(standing.forfeits):
            click.echo(f"Forfeits: {standing.forfeits[0]} and {standing.forfeits[1]}")
        if self._sprt:
            click.echo(self._verdict(self._sprt))

    def _verdict(self, sprt: Sprt) -> str:
        standing, (lower, upper) = self._match.standing, sprt.bounds
        conclusion = {
            "H1": f"H1 accepted, {sprt.elo1:+g} Elo rather than {sprt.elo0:+g}",
            "H0": f"H0 accepted, {sprt.elo0:+g} Elo rather than {sprt.elo1:+g}",
            None: "undecided",
        }[standing.verdict]
        llr = sprt.llr(standing.pairs)
        return f"SPRT: {conclusion} (LLR {llr:.2f}, bounds {lower:.2f} and {upper:.2f})"
