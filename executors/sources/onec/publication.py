"""What a base must publish, and what is lost without each of the other sets."""

from enum import StrEnum

from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.sources.onec import catalogs
from executors.sources.onec.base import LEDGER
from executors.sources.onec.chart import ACCOUNTS, SUBCONTO_KINDS
from executors.sources.onec.documents import DUE_DATES
from executors.store.records import Detail

REQUIRED = (LEDGER, ACCOUNTS, SUBCONTO_KINDS, catalogs.ORGANIZATIONS)


class Loss(StrEnum):
    COUNTERPARTIES = "counterparties"
    CONTRACTS = "contracts"
    ITEMS = "items"
    UNITS = "units"
    NAMES = "names"
    CURRENCIES = "currencies"
    AUTHORS = "authors"
    TRADE_DOCUMENTS = "trade_documents"
    MONEY_IN = "money_in"
    MONEY_OUT = "money_out"
    INVOICES = "invoices"
    VAT_INVOICES = "vat_invoices"
    DUE_DATES = "due_dates"


# Each loss: the sets, any of which brings it by its absence, and the details that go with it.
_LOSSES: dict[Loss, tuple[tuple[str, ...], tuple[Detail, ...]]] = {
    Loss.COUNTERPARTIES: ((catalogs.COUNTERPARTIES,), (Detail.TAX_IDS,)),
    Loss.CONTRACTS: ((catalogs.CONTRACTS,), (Detail.PAYMENT_TERMS,)),
    Loss.ITEMS: ((catalogs.ITEMS,), (Detail.UNITS,)),
    Loss.UNITS: ((catalogs.UNITS,), (Detail.UNITS,)),
    Loss.NAMES: (
        (
            "Catalog_НоменклатурныеГруппы",
            "Catalog_Склады",
            "Catalog_СтатьиЗатрат",
            "Catalog_ПрочиеДоходыИРасходы",
            "Catalog_СтатьиДвиженияДенежныхСредств",
            "Catalog_БанковскиеСчета",
            "Catalog_ОсновныеСредства",
            catalogs.BANKS,
            catalogs.PEOPLE,
        ),
        (),
    ),
    Loss.CURRENCIES: ((catalogs.CURRENCIES,), ()),
    Loss.AUTHORS: ((catalogs.USERS,), ()),
    Loss.TRADE_DOCUMENTS: (
        ("Document_РеализацияТоваровУслуг", "Document_ПоступлениеТоваровУслуг", "Document_ВозвратТоваровОтПокупателя"),
        (Detail.HEADERS, Detail.LINES),
    ),
    # Without the payments that name them, all invoices would look unpaid.
    Loss.MONEY_IN: (
        ("Document_ПоступлениеНаРасчетныйСчет", "Document_ПриходныйКассовыйОрдер"),
        (Detail.HEADERS, Detail.INVOICES),
    ),
    Loss.MONEY_OUT: (("Document_СписаниеСРасчетногоСчета", "Document_РасходныйКассовыйОрдер"), (Detail.HEADERS,)),
    Loss.INVOICES: (("Document_СчетНаОплатуПокупателю",), (Detail.INVOICES,)),
    Loss.VAT_INVOICES: (("Document_СчетФактураВыданный", "Document_СчетФактураПолученный"), (Detail.VAT_INVOICES,)),
    Loss.DUE_DATES: ((DUE_DATES,), ()),
}


def require(published: frozenset[str]) -> None:
    if missing := tuple(name for name in REQUIRED if name not in published):
        raise Problem(OnecProblem.NOT_PUBLISHED, names=missing)


def losses(published: frozenset[str]) -> dict[Loss, tuple[str, ...]]:
    """Each loss with the sets whose publication would cure it."""
    missing = {loss: tuple(name for name in names if name not in published) for loss, (names, _) in _LOSSES.items()}
    return {loss: names for loss, names in missing.items() if names}


def details(published: frozenset[str], has_unknown_documents: bool) -> frozenset[Detail]:
    lost = {detail for loss in losses(published) for detail in _LOSSES[loss][1]}
    if has_unknown_documents and Detail.HEADERS in lost:
        lost.add(Detail.DOCUMENTS)  # sales or payments may be among them, and a count of those would come out short
    return frozenset(Detail) - lost
