"""The result of a match, for people and for scripts."""

from damcore.lab.match import Match, Sprt, Standing
from damcore_support.catalogue import _, joined, listed, ngettext, pgettext

from ..output import print_json, say


def progress_note(standing: Standing, sprt: Sprt | None) -> str:
    """Short enough to fit beside the bar in 80 columns."""
    note = f"+{standing.wins} ={standing.draws} -{standing.losses}, Elo {round(standing.elo):+}"
    return note + (f", LLR {sprt.llr(standing.pairs):.2f}" if sprt else "")


def print_record(match: Match, sprt: Sprt | None, interrupted: bool) -> None:
    standing, has_pairs = match.standing, any(match.standing.pairs)
    counts = ("games", "wins", "draws", "losses", "pairs", "forfeits", "adjudicated")
    test = sprt and {
        "verdict": standing.verdict,
        "llr": round(sprt.llr(standing.pairs), 3),
        "bounds": [round(bound, 3) for bound in sprt.bounds],
    }
    record = {
        "engines": match.names,
        **{name: getattr(standing, name) for name in counts},
        "score": round(standing.score, 4) if standing.games else None,
        "elo": round(standing.elo, 1) if has_pairs else None,
        "elo_95": [round(elo, 1) for elo in standing.elo_interval] if has_pairs else None,
        "seconds": [round(seconds, 3) for seconds in standing.seconds],
        "sprt": test,
        "interrupted": interrupted,
    }
    print_json(record)


def print_text(match: Match, sprt: Sprt | None, interrupted: bool) -> None:
    standing, games = match.standing, match.standing.games
    title = ngettext(
        "{first} against {second}: {n} game",
        "{first} against {second}: {n} games",
        games,
        first=match.names[0],
        second=match.names[1],
    )
    say(_("{title}, interrupted", title=title) if interrupted else title)
    if not games:
        return
    say(str(standing))
    pairs, (first, second) = joined(", ", standing.pairs), standing.seconds
    say(_("Pairs that scored 0, 1, 2, 3, 4 points: {counts}", counts=pairs))
    say(_("Thinking time: {first:.1f} s and {second:.1f} s", first=first, second=second))
    if any(standing.forfeits):
        say(_("Forfeits: {counts}", counts=listed(standing.forfeits)))
    if standing.adjudicated:
        say(_("Adjudicated: {count}", count=standing.adjudicated))
    if sprt:
        verdict = {
            "H1": _("H1 accepted, {elo1:+g} Elo rather than {elo0:+g}", **vars(sprt)),
            "H0": _("H0 accepted, {elo0:+g} Elo rather than {elo1:+g}", **vars(sprt)),
            None: pgettext("SPRT", "undecided"),
        }[standing.verdict]
        message = _("SPRT: {verdict} (LLR {llr:.2f}, bounds {lower:.2f} and {upper:.2f})")
        lower, upper = sprt.bounds
        say(message.format(verdict=verdict, llr=sprt.llr(standing.pairs), lower=lower, upper=upper))
