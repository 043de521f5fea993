"""A benchmark as text and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict

from damcore.lab.benchmark import BUILD, Benchmark, Run, Summary
from damcore_support.catalogue import _, joined, listed, ngettext

from ..output import printable, say

_COLUMNS = {
    "depth": (5, _("depth")),
    "nodes": (13, _("nodes")),
    "seconds": (9, _("seconds")),
    "spread": (17, _("spread")),
    "score": (7, _("score")),
    "branching": (9, _("branching")),
}
_NOT_ALIKE = _(
    "Depths and nodes of different engines do not compare, since each counts and "
    "prunes in its own way.\nTimes to solution do."
)


def bench_record(benchmark: Benchmark, is_interrupted: bool) -> dict[str, object]:
    summaries = benchmark.summaries
    return {
        "nodes": summaries[0].nodes if summaries else 0,
        "seconds": summaries[0].seconds if summaries else 0.0,
        "build": BUILD,
        "runs": list(map(asdict, benchmark.runs)),
        "summaries": list(map(asdict, summaries)),
        "faults": benchmark.faults,
        "interrupted": is_interrupted,
    }


def print_position_runs(runs: list[Run]) -> None:
    say(f"{printable(runs[0].name)}  {runs[0].fen}", bold=True)
    for run in runs:
        if len(runs) > 1:
            say(_who(run))
        if run.depths:
            _print_depths(run)
        if run.unreported:
            told = _("it played {move} after {seconds:.4f} s by our clock, and reported no {what}")
            missing = listed([_COLUMNS[name][1] for name in run.unreported], either=True)
            say(told.format(move=run.move, seconds=run.seconds, what=missing))
        if run.solved:
            say(_("solved after {effort}", effort=_effort(run.solved_nodes, run.solved_seconds)))
        elif run.solved is not None:
            say(_("not solved: it plays {move}", move=run.move))
    say()


def _print_depths(run: Run) -> None:
    columns = {k: v for k, v in _COLUMNS.items() if k != "spread" or run.repeats > 1}
    headings = {name: printable(word).rjust(width) for name, (width, word) in columns.items()}
    say(joined("  ", [" ".join(headings.values()), _("move")]))
    for at in run.depths:
        cells = {
            "depth": str(at.depth),
            "nodes": "-" if at.nodes is None else _("{count:,}", count=at.nodes),
            "seconds": _seconds(at.seconds),
            "spread": joined("-", map(_seconds, at.spread)) if at.spread else "",
            "score": "-" if at.score is None else _("{score:+.2f}", score=at.score),
            "branching": _("{score:.2f}", score=at.branching) if at.branching else "",
        }
        row = " ".join(printable(cells[name]).rjust(len(top)) for name, top in headings.items())
        say(f"{row}  {at.move or '-'}")


def _seconds(seconds: float) -> str:
    return _("{seconds:.4f}", seconds=seconds)


def print_summaries(summaries: list[Summary], is_signature: bool) -> None:
    if not summaries:
        return
    ours = summaries[0]
    if len(summaries) > 1 or ours.puzzles:
        for summary in summaries:
            say(joined(": ", [_who(summary), joined("; ", _findings(summary))]))
        if any(summary.engine != ours.engine for summary in summaries):
            say(_NOT_ALIKE)
        say()
    say(_("build      {name}", name=BUILD))
    total = _("signature  {nodes} nodes") if is_signature else _("searched   {nodes} nodes")
    say(total.format(nodes=ours.nodes))
    say(_("time       {seconds:.2f} s", seconds=ours.seconds))
    say(_("speed      {speed}", speed=_speed(ours)))


def _who(run: Run | Summary) -> str:
    name = printable(run.engine)
    return ngettext("{name}, {n} thread", "{name}, {n} threads", run.threads, name=name)


def _speed(summary: Summary) -> str:
    if summary.nodes_per_second is None:
        return _("nodes not reported")
    speed = _("{millions:.1f} M nodes/s", millions=summary.nodes_per_second / 1e6)
    if summary.nodes_per_second < 100_000:
        speed = _("{nodes:,.0f} nodes/s", nodes=summary.nodes_per_second)
    return speed if summary.nodes else _("{speed} where it reported nodes", speed=speed)


def _effort(nodes: int | None, seconds: float | None) -> str:
    if nodes is None:
        return _("{seconds:.4f} s", seconds=seconds)
    return _("{nodes:,} nodes and {seconds:.4f} s", nodes=nodes, seconds=seconds)


def _findings(summary: Summary) -> Iterator[str]:
    count, seconds = summary.positions, summary.seconds
    yield ngettext(
        "{n} position in {seconds:.3f} s",
        "{n} positions in {seconds:.3f} s",
        count,
        seconds=seconds,
    )
    yield _speed(summary)
    if summary.speed_up:
        yield _("speed-up to the same depth {ratio:.2f}", ratio=summary.speed_up)
    if summary.puzzles:
        yield _("solved {solved} of {puzzles}", solved=summary.solved, puzzles=summary.puzzles)
    if summary.median_solved_seconds is not None:
        effort = _effort(summary.median_solved_nodes, summary.median_solved_seconds)
        yield _("median to solution {effort}", effort=effort)
