"""What an import did, or is about to do, in words."""

from collections.abc import Iterator

from composer.wording import imports as words
from composer.wording.sources import kind_of
from composer.wording.sync import changes_noticed
from executors.sources.files.importing import ImportedFile, ImportSummary
from executors.values import roubles


def done(summary: ImportSummary, in_chat: bool = False) -> Iterator[str]:
    for file in summary.files:
        if file.unchanged:
            yield words.unchanged(file.name)
            continue
        yield words.loaded(file.name, file.days, file.postings, file.replaced_postings)
        if file.card:
            yield words.card_balances(file.card.account, roubles(file.card.opening), roubles(file.card.closing))
        elif file.noticed.is_compared:
            yield changes_noticed(file.noticed.changes, file.noticed.in_closed_months)
        yield from _caveats(file)
    if summary.turnover_days:
        covered = summary.organization, summary.is_added, summary.turnover_days, summary.balance_days
        yield from words.covered(*covered, in_chat)


def planned(summary: ImportSummary) -> Iterator[str]:
    for file in summary.files:
        kind = kind_of(file.kind, file.card and file.card.account)
        yield words.about_to_load(file.name, kind, file.days, file.postings)
        yield words.about_to_replace(summary.organization, summary.is_added, file.replaced_postings)
        yield from _caveats(file)


def _caveats(file: ImportedFile) -> Iterator[str]:
    if file.card:
        yield words.card_only(file.card.account)
    elif not file.has_quantities:
        yield words.NO_QUANTITIES
    if not file.has_documents:
        yield words.NO_DOCUMENTS
    if file.account_on_every_row:
        yield words.maybe_filtered(file.account_on_every_row)
