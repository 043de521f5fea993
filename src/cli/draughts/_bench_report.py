"""A benchmark as text and as JSON."""

from dataclasses import asdict

import click

from damcore.lab.benchmark import BUILD, Benchmark, Run, Summary

from ..output import printable

NOT_COMPARABLE = (
    "Depths and nodes of different engines do not compare, since each counts and prunes in its "
    "own way.\nTimes to solution do."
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
    click.secho(f"{printable(runs[0].name)}  {runs[0].fen}", bold=True)
    for run in runs:
        if len(runs) > 1:
            click.echo(_who(run))
        spread = f" {'spread':>17}" * (run.repeats > 1)
        click.echo(f"depth {'nodes':>13} {'seconds':>9}{spread} {'score':>7} branching  move")
        for at in run.depths:
            spread = f" {'{:.4f}-{:.4f}'.format(*at.spread):>17}" if at.spread else ""
            branching = f"{at.branching:.2f}" if at.branching else ""
            effort = f"{at.depth:5} {at.nodes:13,} {at.seconds:9.4f}{spread}"
            click.echo(f"{effort} {at.score:+7.2f} {branching:>9}  {at.move}")
        if run.solved:
            click.echo(f"solved after {run.solved_nodes:,} nodes and {run.solved_seconds:.4f} s")
        elif run.solved is not None:
            click.echo(f"not solved: it plays {run.move}")
    click.echo()


def print_summaries(summaries: list[Summary], is_signature: bool) -> None:
    if not summaries:
        return
    ours = summaries[0]
    if len(summaries) > 1 or ours.puzzles:
        for summary in summaries:
            click.echo(f"{_who(summary)}: {'; '.join(_findings(summary))}")
        if any(summary.engine != ours.engine for summary in summaries):
            click.echo(NOT_COMPARABLE)
        click.echo()
    click.echo(f"build      {BUILD}")
    click.echo(f"{'signature' if is_signature else 'searched':10} {ours.nodes} nodes")
    click.echo(f"time       {ours.seconds:.2f} s")
    click.echo(f"speed      {_speed(ours)}")


def _who(run: Run | Summary) -> str:
    return f"{printable(run.engine)}, {run.threads} thread{'s' * (run.threads > 1)}"


def _speed(summary: Summary) -> str:
    return f"{summary.nodes / max(summary.seconds, 1e-6) / 1e6:.1f} M nodes/s"


def _findings(summary: Summary) -> list[str]:
    count = summary.positions
    found = [f"{count} position{'s' * (count > 1)} in {summary.seconds:.2f} s", _speed(summary)]
    if summary.speed_up:
        found.append(f"speed-up to the same depth {summary.speed_up:.2f}")
    if summary.puzzles:
        found.append(f"solved {summary.solved} of {summary.puzzles}")
    if (seconds := summary.median_solved_seconds) is not None:
        found.append(f"median to solution {summary.median_solved_nodes:,} nodes, {seconds:.4f} s")
    return found
