"""Goods bought and sold in a line each, and one run of checks that many tests share."""

from collections import defaultdict

from composer.wording.findings.rows import in_full
from executors.store.records import Link, LinkRole
from tests.checks.deals import ask
from tests.ledger import Ledger, side


class Trade(Ledger):
    """With `journal`, postings do not say which document made them."""

    def __init__(self, journal=False):
        super().__init__(**{"details": ()} if journal else {})
        self.journal = journal

    def paper(self, kind, at, **header):
        return None if self.journal else self.document(kind, at, **header)

    def receive(self, at, item, quantity, cost, warehouse="Главный", account="41.01"):
        stock = side(account, quantity, item=item, warehouse=warehouse)
        self.post(at, stock, side("60.01", counterparty="Завод"), cost, self.paper("purchase", at))

    def issue(self, at, item, quantity, cost, warehouse="Главный", account="41.01", to="91.02", document=None):
        stock = side(account, quantity, item=item, warehouse=warehouse)
        self.post(at, to, stock, cost, document or self.paper("other", at))

    def sell(self, at, item, quantity, gross, cost, account="41.01", party="Клён", reverses=None):
        """At 22%. With no `cost` it posts none at all."""
        links = (Link(LinkRole.REVERSES, reverses),) if reverses else ()
        sale = self.paper("sale", at, title="Реализация", counterparty=party, amount=gross, links=links)
        revenue = side("90.01.1", quantity, item=item, vat_rate="22")
        self.post(at, side("62.01", counterparty=party), revenue, gross, sale)
        self.post(at, side("90.03", vat_rate="22"), "68.02", gross * 22 // 122, sale)
        if cost is not None:
            self.issue(at, item, quantity, cost, account=account, to="90.02.1", document=sale)
        return sale

    def close(self, *days):
        for day in days:
            self.post(day, "90.09", "99.01.1", 1, self.paper("closing", day))


class Found:
    """What some checks found, by the name of what they flagged."""

    def __init__(self, books, folder, *checks, **parts):
        self.result, _ = ask(books, folder, checks=checks, **parts)
        self._names = self.result.summary.names
        self._by_name = defaultdict(list)
        for each in self.result.items:
            self._by_name[self._names.get(each.subject, each.subject)].append(each)
        self.reasons = [each.reason and each.reason.code for each in self.result.summary.outcomes]

    def __getitem__(self, name):
        whole = [one for each in self._by_name[name] for one in each.with_related()]
        return [(one.check, one.severity, one.amount) for one in whole]

    def one(self, name):
        [finding] = self._by_name[name]
        return finding

    def text(self, name):
        return in_full(self.one(name), self._names).replace("\u00a0", " ")
