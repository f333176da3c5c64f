from collections import Counter
from datetime import date

import pytest

from executors.sources.demo import demo_batch
from executors.store.records import Document, Posting


class Generated:
    def __init__(self, today, **options):
        self.records = list(demo_batch(today, **options).records)
        self.postings = [record for record in self.records if isinstance(record, Posting)]
        self.documents = {record.key: record for record in self.records if isinstance(record, Document)}

    def sides(self, *accounts):
        """(posting, side, sign) in the order of entry, with 1 for a debit and -1 for a credit."""
        for posting in self.postings:
            for side, sign in ((posting.debit, 1), (posting.credit, -1)):
                if side.account.startswith(accounts):
                    yield posting, side, sign

    def balances(self, accounts, *subconto, through=date.max):
        """Those that are not zero, by organisation, account and these subconto."""
        totals = Counter()
        for posting, side, sign in self.sides(*accounts.split()):
            if posting.at.date() <= through:
                key = (posting.organization, side.account, *(getattr(side, name) for name in subconto))
                totals[key] += sign * posting.amount
        return {key: amount for key, amount in totals.items() if amount}


@pytest.fixture(scope="session")
def generate():
    return Generated


@pytest.fixture(scope="session")
def clean():
    return Generated(date(2026, 12, 25), mistakes=False)


@pytest.fixture(scope="session")
def planted():
    return Generated(date(2026, 12, 25))
