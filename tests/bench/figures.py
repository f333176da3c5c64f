"""What is worked out from a run's timings."""

from collections import defaultdict
from math import ceil
from statistics import mean, median

from tests.bench.questions import Kind


def percentile(values, percent):
    """By nearest rank, so it is a time that was really seen."""
    return sorted(values)[ceil(len(values) * percent / 100) - 1]


def by_question(asked):
    grouped = defaultdict(list)
    for each in sorted(asked, key=lambda each: (list(Kind).index(each.question.kind), each.question.template)):
        grouped[each.question.template].append(each)
    return grouped


def settled(run, kind):
    """Without the first round, whose compiling of statements costs the same at any size and so would hide growth."""
    asked = [each for each in run.in_turn or run.asked if each.question.kind is kind]
    return [each for each in asked if each.round] or asked


def figure_mean(run):
    asked = settled(run, Kind.FIGURE)
    return mean(each.seconds for each in asked) if asked else None


def table_growth(small, large):
    """For each table, how many times its time grew, and how many times its rows."""
    before, after = (by_question(settled(run, Kind.TABLE)) for run in (small, large))
    return {
        template: (
            sum(each.seconds for each in after[template]) / sum(each.seconds for each in asked),
            max(1, sum(each.rows for each in after[template]) / max(1, sum(each.rows for each in asked))),
        )
        for template, asked in before.items()
    }


def duel_medians(run):
    """Saldo's seconds and beanquery's, for each of the three questions."""
    return {name: tuple(map(median, zip(*pairs, strict=True))) for name, pairs in run.duels.items()}


def load_rate(run):
    return run.load.postings / run.load.seconds


def duration(seconds):
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def megabytes(count):
    return f"{count / 10**6:,.0f} MB"
