"""Deals written in a line each, and the questions that checks and chains answer."""

from composer.contracts import Asked
from composer.parts import WORDERS
from executors.chains.explain import explain_settlements
from executors.checks.review import run_checks
from executors.contracts import Options
from executors.results import normalize_retrieval_result
from executors.store.records import Link, LinkRole
from normalizer.contracts import Check, Filter, Fragment, Instant, Query, Readiness, What, misfit
from tests.ledger import FIRM, TODAY, Ledger, id_of, side

PARTY = "Клён"


class Deals(Ledger):
    """With `journal`, postings do not say which document made them, and documents have no sums."""

    def __init__(self, journal=False, **options):
        super().__init__(**options)
        self.journal = journal

    def enter(self, kind, title, at, amount, account, corr, is_debit, to=None, links=(), **where):
        party, contract = where.get("party", PARTY), where.get("contract", "№ 1")
        organization = where.get("organization", FIRM)
        header = {} if self.journal else {"amount": abs(amount), "links": links}
        key = self.document(kind, at, organization, title=title, counterparty=party, **header)
        own = self.place(account, key if to is None else to or None, party, contract)
        sides = (own, corr) if is_debit else (corr, own)
        self.post(at, *sides, amount, None if self.journal else key, organization)
        return key

    def place(self, account, settlement, party=PARTY, contract="№ 1"):
        if ("contract", party + contract) not in self.entities:
            self._mention({"counterparty": party})
            self.entity("contract", contract, party + contract, owner=party)
        return side(account, counterparty=party, contract=party + contract, settlement=settlement)

    def sale(self, at, amount, account="62.01", **rest):
        return self.enter("sale", "Реализация", at, amount, account, "90.01.1", True, **rest)

    def purchase(self, at, amount, account="60.01", **rest):
        return self.enter("purchase", "Поступление", at, amount, account, "41.01", False, **rest)

    def money_in(self, at, amount, account="62.02", to=None, **rest):
        """`to` is the document paid; "" posts with none."""
        links = (Link(LinkRole.SETTLES, to),) if to else ()
        return self.enter("bank_in", "Приход", at, amount, account, "51", False, to, links, **rest)

    def money_out(self, at, amount, account="60.02", **rest):
        return self.enter("bank_out", "Списание", at, amount, account, "51", True, **rest)


def ask(books, folder, what=What.CHECK, page_rows=50, only=(), without=(), **parts):
    """The verified result and its wording. Filters are {dimension: name or code}."""
    with books.reader(folder) as reader:

        def one(dimension, value, exclude):
            coded = dimension in ("account", "party_role")
            values = {"codes": value.split()} if coded else {"ids": [id_of(reader, dimension, value)]}
            return Filter(dimension=dimension, exclude=exclude, **values)

        filters = [
            one(*each, exclude) for exclude, own in ((False, only), (True, without)) for each in dict(own).items()
        ]
        defaults = {"when": Instant(day=TODAY), "checks": tuple(Check)[:5] if what is What.CHECK else ()}
        query = Query(what=what, filters=filters, **defaults | parts)
        assert not misfit(query)
        run = run_checks if what is What.CHECK else explain_settlements
        raw = run(query, reader, Options(TODAY, page_rows=page_rows))
    fragment = Fragment(fragment_id="F1", text="", execution_readiness=Readiness.READY, query=query)
    result = normalize_retrieval_result(fragment, raw)
    assert not result.errors
    return result, WORDERS[type(result.summary)](Asked(query, {}), result)


def text_of(worded):
    return "\n".join([worded.lead, *worded.details]).replace("\u00a0", " ")


def flagged(books, folder, **parts):
    """Each finding's check and sum, merged ones included."""
    result, _ = ask(books, folder, **parts)
    return [(one.check, one.amount) for each in result.items for one in each.with_related()]
