"""Each measure's title, and what to say when there is none of it.

«[покупателей|покупателя]» marks where a counterparty's name may stand, and «…» where the conditions and dates go.
"""

import re
from typing import NamedTuple

from composer import formats
from composer.wording.definitions import DEFINITIONS
from composer.wording.dimensions import CUSTOMER, NOUNS, SUPPLIER, Noun, value_cases
from normalizer.contracts import Dimension, Measure, Query

M = Measure
PARTY_SLOT = re.compile(r"\[(\w+)\|(\w+)\]")


class Words(NamedTuple):
    title: str
    nothing: str
    party: Noun = NOUNS[Dimension.COUNTERPARTY]
    negative: str = ""  # the title of a figure below zero, where Russian has a word for it


_NO_SALES = "продаж … не было"
_NO_RESULT = "доходов и расходов … не было"
_NO_ASSETS = "основных средств … не числится"
_BUYERS = "[покупателей|покупателя]"
_TO_BUYERS = "[покупателям|покупателю]"
_SELLERS = "[поставщиков|поставщика]"
_TO_SELLERS = "[поставщикам|поставщику]"
_WITH_SELLERS = "[поставщиками|поставщиком]"

WORDS: dict[Measure, Words] = {
    M.REVENUE: Words("выручка", _NO_SALES, CUSTOMER),
    M.RETURNS: Words(f"возвраты от {_BUYERS}", f"возвратов от {_BUYERS} … не было", CUSTOMER),
    M.SALE_PRICE: Words("средняя цена продажи", _NO_SALES, CUSTOMER),
    M.COST_OF_SALES: Words("себестоимость продаж", "себестоимость продаж … не списывалась", CUSTOMER),
    M.GROSS_PROFIT: Words("валовая прибыль", _NO_SALES, CUSTOMER, "валовой убыток"),
    M.MARGIN: Words("валовая маржа", _NO_SALES, CUSTOMER),
    M.MARKUP: Words("наценка", _NO_SALES, CUSTOMER),
    M.SALES_PROFIT: Words("прибыль от продаж", "продаж и расходов на них … не было", negative="убыток от продаж"),
    M.SALES_PROFITABILITY: Words("рентабельность продаж", _NO_SALES),
    M.PRETAX_PROFIT: Words("прибыль до налогообложения", _NO_RESULT, negative="убыток до налогообложения"),
    M.NET_PROFIT: Words("чистая прибыль", _NO_RESULT, negative="чистый убыток"),
    M.NET_PROFITABILITY: Words("рентабельность по чистой прибыли", _NO_SALES),
    M.OTHER_INCOME: Words("прочие доходы", "прочих доходов … не было"),
    M.OTHER_EXPENSES: Words("прочие расходы", "прочих расходов … не было"),
    M.EXPENSES: Words("расходы", "расходов … не было"),
    M.BANK_FEES: Words("комиссии банков", "комиссий банков … не было"),
    M.DEPRECIATION: Words("начисленная амортизация", "амортизация основных средств … не начислялась"),
    M.PURCHASES: Words("закупки", "закупок … не было", SUPPLIER),
    M.PURCHASE_PRICE: Words("средняя цена закупки", "закупок … не было", SUPPLIER),
    M.CASH: Words("остаток денег", "денег … не числится"),
    M.RECEIPTS: Words("поступления денег", "поступлений денег … не было"),
    M.PAYMENTS: Words("платежи", "платежей … не было"),
    M.NET_CASH_FLOW: Words("чистый денежный поток", "движения денег … не было", negative="чистый отток денег"),
    M.CUSTOMER_PAYMENTS: Words(f"оплаты от {_BUYERS}", f"оплат от {_BUYERS} … не было", CUSTOMER),
    M.SUPPLIER_PAYMENTS: Words(f"оплаты {_TO_SELLERS}", f"оплат {_TO_SELLERS} … не было", SUPPLIER),
    M.CUSTOMER_REFUNDS: Words(f"возвраты денег {_TO_BUYERS}", f"возвратов денег {_TO_BUYERS} … не было", CUSTOMER),
    M.SUPPLIER_REFUNDS: Words(f"возвраты денег от {_SELLERS}", f"возвратов денег от {_SELLERS} … не было", SUPPLIER),
    M.RECEIVABLES: Words(f"долг {_BUYERS}", f"долга у {_BUYERS} … нет", CUSTOMER),
    M.ALL_RECEIVABLES: Words("вся дебиторская задолженность", "дебиторской задолженности … нет"),
    M.OVERDUE_RECEIVABLES: Words(f"просроченный долг {_BUYERS}", f"просроченного долга у {_BUYERS} … нет", CUSTOMER),
    M.PAYABLES: Words(f"наш долг перед {_WITH_SELLERS}", f"долга перед {_WITH_SELLERS} … нет", SUPPLIER),
    M.ALL_PAYABLES: Words("вся кредиторская задолженность", "кредиторской задолженности … нет"),
    M.OVERDUE_PAYABLES: Words(
        f"наш просроченный долг перед {_WITH_SELLERS}", f"просроченного долга перед {_WITH_SELLERS} … нет", SUPPLIER
    ),
    M.ADVANCES_RECEIVED: Words(f"остаток авансов от {_BUYERS}", f"незачтённых авансов от {_BUYERS} … нет", CUSTOMER),
    M.ADVANCES_ISSUED: Words(f"остаток авансов {_TO_SELLERS}", f"незачтённых авансов {_TO_SELLERS} … нет", SUPPLIER),
    M.SETTLEMENTS: Words(
        "сальдо расчётов с [контрагентами|контрагентом]",
        "в расчётах с [контрагентами|контрагентом] … долгов и авансов нет",
    ),
    M.UNPAID_INVOICES: Words(f"неоплаченные счета {_TO_BUYERS}", f"неоплаченных счетов {_TO_BUYERS} … нет", CUSTOMER),
    M.STOCK: Words("остаток товаров", "товаров … не числится"),
    M.MATERIALS: Words("остаток материалов", "материалов … не числится"),
    M.PRODUCTS: Words("остаток готовой продукции", "готовой продукции … не числится"),
    M.SHIPPED_GOODS: Words("остаток отгруженных товаров", "отгруженных товаров … не числится"),
    M.VAT_CHARGED: Words("начисленный НДС", "НДС … не начислялся"),
    M.VAT_DEDUCTIBLE: Words("НДС к вычету", "НДС … к вычету не принимался"),
    M.VAT_PAYABLE: Words("НДС к уплате", "НДС … не начислялся", negative="НДС к возмещению"),
    M.TAXES_ACCRUED: Words("начисленные налоги и взносы", "начислений в бюджет … не было"),
    M.TAXES_PAID: Words("уплаченные налоги и взносы", "платежей в бюджет … не было"),
    M.TAXES_OWED: Words("долг перед бюджетом", "долга перед бюджетом … не числится"),
    M.TAXES_MOVED: Words("начисления на едином налоговом счёте", "начислений на едином налоговом счёте … не было"),
    M.TAX_ACCOUNT_PAID: Words("платежи на единый налоговый счёт", "платежей на единый налоговый счёт … не было"),
    M.TAX_ACCOUNT_BALANCE: Words("сальдо единого налогового счёта", "остатка на едином налоговом счёте … нет"),
    M.WAGES_ACCRUED: Words("начисленная зарплата", "зарплата … не начислялась"),
    M.WAGES_PAID: Words("выплаченная зарплата", "зарплата … не выплачивалась"),
    M.WAGES_OWED: Words("долг по зарплате", "долга по зарплате … нет"),
    M.INCOME_TAX_WITHHELD: Words("удержанный НДФЛ", "НДФЛ … не удерживался"),
    M.CONTRIBUTIONS: Words("начисленные страховые взносы", "страховые взносы … не начислялись"),
    M.PAYROLL_COST: Words("зарплата со страховыми взносами", "зарплата и взносы … не начислялись"),
    M.ACCOUNTABLE_DEBT: Words("долг подотчётных лиц", "долга за подотчётными лицами … нет"),
    M.ACCOUNTABLE_OVERSPEND: Words("наш долг перед подотчётными лицами", "долга перед подотчётными лицами … нет"),
    M.ACCOUNTABLE_ISSUED: Words("выданные под отчёт деньги", "деньги под отчёт … не выдавались"),
    M.LOANS: Words("наш долг по кредитам и займам", "долга по кредитам и займам … нет"),
    M.LOANS_RECEIVED: Words("полученные кредиты и займы", "поступлений кредитов и займов … не было"),
    M.LOANS_REPAID: Words("погашение кредитов и займов", "погашений кредитов и займов … не было"),
    M.LOANS_GIVEN: Words("остаток выданных займов", "выданных займов … не числится"),
    M.INTEREST_ACCRUED: Words("начисленные проценты по кредитам и займам", "проценты … не начислялись"),
    M.INTEREST_PAID: Words("уплаченные проценты по кредитам и займам", "проценты … не уплачивались"),
    M.INTEREST_OWED: Words("наш долг по процентам", "долга по процентам … нет"),
    M.INTEREST_INCOME: Words("процентные доходы", "процентных доходов … не было"),
    M.DIVIDENDS_ACCRUED: Words("начисленные дивиденды", "дивиденды … не начислялись"),
    M.DIVIDENDS_PAID: Words("выплаченные дивиденды", "дивиденды … не выплачивались"),
    M.RETAINED_EARNINGS: Words(
        "нераспределённая прибыль", "нераспределённой прибыли … не числится", negative="непокрытый убыток"
    ),
    M.ASSETS_COST: Words("первоначальная стоимость основных средств", _NO_ASSETS),
    M.ASSETS_DEPRECIATION: Words("накопленная амортизация", "накопленной амортизации … нет"),
    M.ASSETS_RESIDUAL: Words("остаточная стоимость основных средств", _NO_ASSETS),
    M.ASSETS_NOT_IN_USE: Words("вложения во внеоборотные активы", "вложений во внеоборотные активы … не числится"),
    M.ACCOUNT_BALANCE: Words("сальдо", "остатка … нет"),
    M.DEBIT_BALANCE: Words("развёрнутое дебетовое сальдо", "дебетового остатка … нет"),
    M.CREDIT_BALANCE: Words("развёрнутое кредитовое сальдо", "кредитового остатка … нет"),
    M.DEBIT_TURNOVER: Words("дебетовый оборот", "дебетового оборота … не было"),
    M.CREDIT_TURNOVER: Words("кредитовый оборот", "кредитового оборота … не было"),
}

IN_UNITS = {
    M.REVENUE: "объём продаж",
    M.RETURNS: f"объём возвратов от {_BUYERS}",
    M.PURCHASES: "объём закупок",
}
"""Titles that would be wrong for a quantity: revenue is never in pieces."""


_BY_TAX = {WORDS[M.TAXES_ACCRUED].title: "начисления", WORDS[M.TAXES_PAID].title: "платежи в бюджет"}


def title(measure: Measure, one_party: bool = False) -> str:
    """In the nominative, as it stands inside a sentence."""
    return PARTY_SLOT.sub(r"\2" if one_party else r"\1", WORDS[measure].title)


def narrowed(text: str, query: Query) -> tuple[str, Query]:
    """A title that a filter would contradict or repeat, put right, and the query less what the title now says."""
    if query.chosen_codes(Dimension.TAX):
        for general, particular in _BY_TAX.items():
            text = text.replace(general, particular)
    kinds = next((each for each in query.filters_on(Dimension.COST_KIND) if not each.exclude), None)
    if kinds and (start := re.match(r"расход(ы|ов)\b", text)):
        cases = [value_cases(Dimension.COST_KIND, code) for code in kinds.codes]
        named = formats.listed(each.nominative if start[1] == "ы" else each.genitive for each in cases)
        return named + text[start.end() :], query.but(
            filters=tuple(each for each in query.filters if each is not kinds)
        )
    return text, query


def definition(measure: Measure) -> str:
    """How the measure is counted, in a sentence or two."""
    return DEFINITIONS[measure]


def noun(query: Query, dimension: Dimension) -> Noun:
    """A counterparty is a customer or a supplier where every measure of the query agrees."""
    parties = {WORDS[measure].party for measure in query.measures}
    return parties.pop() if dimension is Dimension.COUNTERPARTY and len(parties) == 1 else NOUNS[dimension]
