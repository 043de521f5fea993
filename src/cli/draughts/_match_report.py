"""The result of a match, for people and for scripts."""

from damcore.lab.match import Game, Match, Sprt
from damcore_support.catalogue import _, joined, listed, ngettext, pgettext

from ..output import print_json, report_note, say


class MatchReport:
    def __init__(self, match: Match, sprt: Sprt | None) -> None:
        self._match, self._sprt = match, sprt
        self._seconds = [0.0, 0.0]

    def add(self, game: Game) -> None:
        for engine, seconds in enumerate(game.seconds[:: 1 if game.number % 2 else -1]):
            self._seconds[engine] += seconds
        if game.forfeited:
            report_note(
                _("game {number} is forfeited: {detail}", number=game.number, detail=game.detail)
            )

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
                "adjudicated": standing.adjudicated,
                "seconds": [round(seconds, 3) for seconds in self._seconds],
                "sprt": test,
                "interrupted": interrupted,
            }
        )

    def print_text(self, interrupted: bool) -> None:
        standing = self._match.standing
        first, second = self._match.names
        title = ngettext(
            "{first} against {second}: {n} game",
            "{first} against {second}: {n} games",
            standing.games,
            first=first,
            second=second,
        )
        say(_("{title}, interrupted", title=title) if interrupted else title)
        if not standing.games:
            return
        say(str(standing))
        say(
            _(
                "Pairs that scored 0, 1, 2, 3, 4 points: {counts}",
                counts=joined(", ", standing.pairs),
            )
        )
        first_time, second_time = self._seconds
        say(
            _(
                "Thinking time: {first:.1f} s and {second:.1f} s",
                first=first_time,
                second=second_time,
            )
        )
        if any(standing.forfeits):
            say(_("Forfeits: {counts}", counts=listed(standing.forfeits)))
        if standing.adjudicated:
            say(_("Adjudicated: {count}", count=standing.adjudicated))
        if self._sprt:
            say(self._verdict(self._sprt))

    def _verdict(self, sprt: Sprt) -> str:
        standing, (lower, upper) = self._match.standing, sprt.bounds
        verdict = {
            "H1": _("H1 accepted, {elo1:+g} Elo rather than {elo0:+g}", **vars(sprt)),
            "H0": _("H0 accepted, {elo0:+g} Elo rather than {elo1:+g}", **vars(sprt)),
            None: pgettext("SPRT", "undecided"),
        }[standing.verdict]
        message = _("SPRT: {verdict} (LLR {llr:.2f}, bounds {lower:.2f} and {upper:.2f})")
        return message.format(
            verdict=verdict, llr=sprt.llr(standing.pairs), lower=lower, upper=upper
        )
