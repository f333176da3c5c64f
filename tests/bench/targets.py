"""The speed targets. Each gives its measured figure and whether it held, or None if the run did not measure it."""

from itertools import pairwise
from statistics import median

from tests.bench.books import LARGEST, MILLION, SMALL
from tests.bench.figures import duel_medians, duration, figure_mean, load_rate, megabytes, percentile, table_growth
from tests.bench.questions import Kind


def _faster_than_beanquery(runs):
    if (run := runs.get(MILLION)) and run.duels:
        times = [its / own for own, its in duel_medians(run).values()]
        return ", ".join(f"{each:.0f}×" for each in times), min(times) >= 100
    return None


def _figures_grow_little(runs):
    if SMALL in runs and MILLION in runs and figure_mean(runs[SMALL]):
        growth = figure_mean(runs[MILLION]) / figure_mean(runs[SMALL])
        return f"{growth:.2f}×", growth <= 2
    return None


def _tables_grow_with_rows(runs):
    if SMALL in runs and MILLION in runs and (growth := table_growth(runs[SMALL], runs[MILLION])):
        template, (time, rows) = max(growth.items(), key=lambda each: each[1][0] / each[1][1])
        return f"at worst {time:.1f}× the time for {rows:.1f}× the rows: «{template}»", time <= 2 * rows
    return None


def _quick_at_the_largest(runs):
    kinds = (Kind.FIGURE, Kind.RANKING, Kind.CARD, Kind.DOCUMENT)
    if (run := runs.get(LARGEST)) and all(map(run.seconds, kinds)):
        slow = [percentile(run.seconds(kind), 95) for kind in kinds]
        return ", ".join(map(duration, slow)), max(slow) < 0.3
    return None


def _quick_review(runs):
    if (run := runs.get(MILLION)) and (seconds := run.seconds(Kind.REVIEW)):
        return duration(max(seconds)), max(seconds) < 5
    return None


def _screen_does_not_wait(runs):
    if (run := runs.get(MILLION)) and run.screen_seconds:
        screen, findings = run.screen_seconds, run.findings_seconds
        return f"{duration(screen)}, its findings {duration(findings)}", screen < min(1, findings / 2)
    return None


def _quick_load(runs):
    if rates := [load_rate(run) for run in runs.values() if run.load]:
        return ", ".join(f"{rate:,.0f}" for rate in rates), min(rates) >= 15_000
    return None


def _load_memory_is_flat(runs):
    if len(peaks := [run.load.peak_bytes for run in runs.values() if run.load]) > 1:
        return ", ".join(map(megabytes, peaks)), all(larger <= 1.25 * smaller for smaller, larger in pairwise(peaks))
    return None


def _small_server(runs):
    if (run := runs.get(MILLION)) and run.asked:
        return megabytes(run.server_bytes), run.server_bytes < 250 * 10**6
    return None


def _quick_start(runs):
    if seconds := [median(run.cold_seconds) for run in runs.values() if run.cold_seconds]:
        return ", ".join(map(duration, seconds)), max(seconds) < 2
    return None


TARGETS = {
    "Cash, debtors and revenue by month at 1 million: each at least 100× faster than beanquery": _faster_than_beanquery,
    "From 100,000 to 1 million: at most 2× the mean time per single-figure question": _figures_grow_little,
    "From 100,000 to 1 million: a table's time grows at most 2× as much as its rows": _tables_grow_with_rows,
    "Figures, rankings, cards and documents at 10 million: p95 under 300 ms": _quick_at_the_largest,
    "A full review at 1 million: under 5 s": _quick_review,
    "The first screen at 1 million does not wait for it: under 1 s, and half its time": _screen_does_not_wait,
    "A first load: at least 15,000 postings a second": _quick_load,
    "Its memory does not grow: at most a quarter more for ten times the postings": _load_memory_is_flat,
    "The server at 1 million: under 250 MB": _small_server,
    "`saldo ask` from a cold start: under 2 s": _quick_start,
}
