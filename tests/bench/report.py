"""The benchmark's report, as Markdown tables with a column for each size."""

from statistics import mean, median

from tests.bench.figures import by_question, duel_medians, duration, figure_mean, load_rate, megabytes, percentile
from tests.bench.questions import Kind
from tests.bench.targets import TARGETS


def report(runs, each_question=False):
    tables = [_by_size("", runs, _summary)]
    if each_question:
        tables.append(_by_size("Median / longest / mean CPU of the server, mean rows", runs, _questions))
    faults = [f"FAULT at {run.size.name}: {fault}" for run in runs for fault in run.faults]
    checked = "\n".join(faults) or "Every reply came by its expected route, and every compared figure agrees."
    return "\n\n".join([*tables, checked, _targets(runs)])


def _summary(run):
    for name, count in run.counts.items():
        yield name.capitalize(), f"{count:,}"
    yield "Disk", megabytes(run.disk_bytes)
    if run.load:
        yield "First load, postings a second", f"{load_rate(run):,.0f}"
        yield "First load, time (the loader's CPU)", f"{run.load.seconds:.1f} s ({run.load.cpu_seconds:.1f} s)"
        yield "First load, peak memory", megabytes(run.load.peak_bytes)
    for kind in Kind:
        if seconds := run.seconds(kind):
            cuts = " / ".join(duration(percentile(seconds, percent)) for percent in (50, 95))
            yield f"{kind.capitalize()}, p50 / p95 of {len(seconds)}", cuts
    if seconds := figure_mean(run):
        yield "Mean per single-figure question, after its first asking", duration(seconds)
    if run.screen_seconds:
        yield "First screen / its findings", f"{duration(run.screen_seconds)} / {duration(run.findings_seconds)}"
    for name, (own, its) in duel_medians(run).items():
        yield f"{name.capitalize()}, Saldo / beanquery", f"{duration(own)} / {duration(its)}"
    if run.server_bytes:
        yield "Server, peak memory", megabytes(run.server_bytes)
    if run.cold_seconds:
        yield "`saldo ask` from a cold start", duration(median(run.cold_seconds))


def _questions(run):
    for template, asked in by_question(run.asked).items():
        seconds = [each.seconds for each in asked]
        times = median(seconds), max(seconds), mean(each.cpu_seconds for each in asked)
        yield template, f"{' / '.join(map(duration, times))}, {mean(each.rows for each in asked):.0f}"


def _by_size(title, runs, cells_of):
    columns = [dict(cells_of(run)) for run in runs]
    labels = dict.fromkeys(label for column in columns for label in column)
    rows = [[label, *(column.get(label, "") for column in columns)] for label in labels]
    return _table([title, *(run.size.name for run in runs)], rows)


def _targets(runs):
    rows = []
    for target, judge in TARGETS.items():
        figure, held = judge({run.size: run for run in runs}) or ("", None)
        rows.append([target, figure, {True: "held", False: "MISSED", None: "not measured"}[held]])
    return _table(["Target", "Measured", ""], rows)


def _table(head, rows):
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    lines = [head, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
