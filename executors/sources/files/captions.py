"""What can be told from the way 1C spells a document, a VAT rate, a bank account or a counterparty."""

import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from executors.sources.files.cells import BadCell, moment
from executors.store.records import DocumentKind, PartyForm, TaxPayment

# Titles hold commas, brackets and spaces, so only the end of a caption has a fixed shape.
_DOCUMENT = re.compile(r"(.+?)(?: № ?| )(?:(\S*\d\S*) )?от (\d\d\.\d\d\.\d{4})( \d{1,2}:\d\d:\d\d)?", re.IGNORECASE)
# The first pattern that begins the title wins.
_KINDS = {
    "реализация отгруженных|реализация услуг по|реализация \\(|реализация товаров|реализация$": DocumentKind.SALE,
    "оказание (производственных )?услуг|акт об оказании": DocumentKind.SALE,
    "отчет о розничных продажах|розничная продажа": DocumentKind.RETAIL_SALE,
    "отчет комиссионера": DocumentKind.AGENT_REPORT,
    "возврат (товаров )?от покупателя": DocumentKind.SALE_RETURN,
    "корректировка реализации": DocumentKind.SALE_CORRECTION,
    "поступление на расчетный счет": DocumentKind.BANK_IN,
    "списание с расчетного счета": DocumentKind.BANK_OUT,
    "поступление наличных|приходный кассовый": DocumentKind.CASH_IN,
    "выдача наличных|расходный кассовый": DocumentKind.CASH_OUT,
    "поступление( \\(| товаров| доп| нма|$)": DocumentKind.PURCHASE,
    "возврат (товаров )?поставщику": DocumentKind.PURCHASE_RETURN,
    "корректировка поступления": DocumentKind.PURCHASE_CORRECTION,
    "счет-фактура выданный": DocumentKind.VAT_INVOICE_OUT,
    "счет-фактура полученный": DocumentKind.VAT_INVOICE_IN,
    "счет (на оплату )?покупателю": DocumentKind.INVOICE,
    "авансовый отчет": DocumentKind.EXPENSE_REPORT,
    "начисление зарплаты|отражение зарплаты": DocumentKind.PAYROLL,
    "корректировка долга": DocumentKind.DEBT_ADJUSTMENT,
    "операция( \\(|$)": DocumentKind.MANUAL,
    "регламентная операция": DocumentKind.CLOSING,
    "ввод (начальных )?остатков|документ расчетов с контрагентом": DocumentKind.OPENING,
}
_TAX_PAYMENTS = {"налог": TaxPayment.TAX, "взнос": TaxPayment.TAX, "пени": TaxPayment.PENALTY, "штраф": TaxPayment.FINE}
COMPANY_FORMS = "ООО|АО|ПАО|ЗАО|ОАО|НАО|АНО|ГУП|МУП|ФГУП|ФГБУ|ГБУ|МБУ|ТСЖ"
_SOLE_TRADER = re.compile(r"\bИП\b|(?i:индивидуальный предприниматель)")
_COMPANY = re.compile(rf"\b({COMPANY_FORMS}|LLC|LTD|Ltd|GmbH)\b|(?i:общество с ограниченной|акционерное общество)")


class Caption(NamedTuple):
    kind: DocumentKind
    title: str
    number: str
    at: datetime


@lru_cache(maxsize=200_000)  # each is met on several accounts, and tried for every subconto
def document_caption(value: str) -> Caption | None:
    if not (match := _DOCUMENT.fullmatch(value)):
        return None
    title, number, day, time = match.groups("")
    title, kind = _titled(title)
    if kind is DocumentKind.OTHER and not time:
        return None  # «Договор 7 от 01.02.2026»
    try:
        return Caption(kind, title, number, moment(day + time))
    except BadCell:
        return None


@lru_cache(maxsize=1000)
def _titled(title: str) -> tuple[str, DocumentKind]:
    """One copy of the title, and its kind."""
    plain = title.casefold().replace("ё", "е")
    return title, next((kind for pattern, kind in _KINDS.items() if re.match(pattern, plain)), DocumentKind.OTHER)


@lru_cache(maxsize=1000)
def vat_rate(value: str) -> str | None:
    plain = value.casefold().replace(" ", "")
    if plain == "безндс":
        return "none"
    if re.fullmatch(r"0[.,]\d\d?", plain):  # a spreadsheet took 20% for a number
        return str(int(plain[2:].ljust(2, "0")))
    match = re.fullmatch(r"(\d\d?)(?:[.,]0+)?%|(0)|(\d\d?)%?(/1\d\d)%?", plain)
    return "".join(match.groups("")) if match else None


def tax_payment(value: str) -> TaxPayment | None:
    return next((kind for word, kind in _TAX_PAYMENTS.items() if value.casefold().startswith(word)), None)


def bank_account_number(value: str) -> str | None:
    match = re.search(r"\b\d{20}\b", value)
    return match[0] if match else None


def bank_account_currency(value: str) -> str | None:
    match = re.search(r", ([A-Z]{3})$", value)
    return match[1] if match and match[1] not in ("RUB", "RUR") else None


def party_form(name: str) -> PartyForm | None:
    """Only where the name says it: a bare surname may be a private person or a sole trader."""
    sole_trader, company = bool(_SOLE_TRADER.search(name)), bool(_COMPANY.search(name))
    if sole_trader == company:
        return None
    return PartyForm.SOLE_TRADER if sole_trader else PartyForm.COMPANY
