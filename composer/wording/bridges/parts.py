"""What each part of a bridge is called."""

from composer import formats
from composer.wording.dimensions import value_cases
from composer.wording.figures import keys
from executors.contracts.bridges import BridgeSummary, Line, Part
from normalizer.contracts import Dimension, Query

L = Line

FLOWS = {
    L.REVENUE: "выручка",
    L.EXCISE: "акцизы и экспортные пошлины",
    L.COST_OF_SALES: "себестоимость продаж",
    L.OVERHEADS: "коммерческие и управленческие расходы",
    L.OVERHEADS_PASSED_ON: "расходы, перенесённые со счетов 26 и 44 в себестоимость или на другие счета",
    L.OVERHEADS_DIRECT: "расходы, списанные на продажи помимо счетов 26 и 44",
    L.NOT_CLOSED: "поправка на расходы, не списанные со счетов 26 и 44",
    L.OTHER_INCOME: "прочие доходы",
    L.OTHER_EXPENSES: "прочие расходы",
    L.OTHER_NET: "прочие доходы за вычетом расходов",
    L.PROFIT_TAX: "налог на прибыль",
    L.SIMPLIFIED_TAX: "налог при УСН",
    L.OTHER_ON_99: "штрафы и прочие записи на счёте 99",
    L.NOT_CARRIED: "результат, не перенесённый на счёт 99",
    L.VAT_IN_SUMS: "НДС в этих суммах",
    L.VAT_ON_SALES: "НДС с продаж",
    L.VAT_ON_ADVANCES: "НДС с полученных авансов",
    L.VAT_RESTORED: "восстановленный НДС",
    L.VAT_ON_RETURNS: "НДС с возвратов поставщикам",
    L.VAT_ON_OTHER: "НДС с прочих операций",
    L.DEDUCTED_PURCHASES: "вычет по покупкам",
    L.DEDUCTED_IMPORT: "вычет по импорту",
    L.DEDUCTED_RETURNS: "вычет по возвратам и уменьшению стоимости продаж",
    L.DEDUCTED_ADVANCES_RECEIVED: "вычет по зачтённым авансам покупателей",
    L.DEDUCTED_ADVANCES_ISSUED: "вычет по авансам поставщикам",
    L.WAGES: "начисленная зарплата",
    L.CONTRIBUTIONS: "страховые взносы",
    L.RECEIPTS: "поступления",
    L.PAYMENTS: "платежи",
    L.FROM_FACTOR: "поступления от фактора",
    L.PAID_THROUGH_76: "платежи через счёт 76 (таможня и прочие контрагенты)",
    L.OWN_TRANSFERS: "сальдо переводов между своими счетами и конвертации",
    L.REVALUATION: "переоценка валюты",
    L.OPENING_ENTRIES: "ввод начальных остатков",
    L.OPEN_RESULT: "предварительный результат, ещё не вошедший в чистую прибыль",
    L.DIVIDENDS: "дивиденды",
    L.OTHER_ON_RESULT: "прочие записи на счетах 84, 90, 91 и 99",
}
BALANCES = {
    L.CUSTOMER_DEBT: ("долг покупателей", "долга покупателей"),
    L.CUSTOMER_ADVANCES: ("авансы от покупателей", "авансов от покупателей"),
    L.SUPPLIER_DEBT: ("наш долг поставщикам", "нашего долга поставщикам"),
    L.SUPPLIER_ADVANCES: ("авансы поставщикам", "авансов поставщикам"),
    L.STOCK: ("запасы: товары, материалы, продукция", "запасов"),
    L.SHORTAGES: ("несписанные недостачи", "несписанных недостач"),
    L.DEFERRED_COSTS: ("несписанные затраты и расходы будущих периодов", "ещё не списанных затрат"),
    L.FIXED_ASSETS: ("основные средства и другие внеоборотные активы", "вложений во внеоборотные активы"),
    L.DEPRECIATION: ("накопленная амортизация", "накопленной амортизации"),
    L.LOANS: ("долг по кредитам, займам и аренде", "долга по кредитам, займам и аренде"),
    L.INVESTMENTS: ("выданные займы и финансовые вложения", "выданных займов и финансовых вложений"),
    L.VAT_TO_DEDUCT: ("НДС с покупок и авансов, ожидающий вычета", "НДС, ожидающего вычета"),
    L.TAXES_OWED: ("долг по налогам и взносам", "долга по налогам и взносам"),
    L.WAGES_OWED: ("долг по зарплате", "долга по зарплате"),
    L.STAFF_DEBT: ("подотчёт и прочие долги сотрудников", "подотчёта и прочих долгов сотрудников"),
    L.NEAR_MONEY: ("эквайринг, конвертация и денежные документы", "сумм в эквайринге, конвертации и документах"),
    L.RESERVES: ("резервы", "резервов"),
    L.OTHER_DEBTS: ("прочие расчёты на счёте 76, сальдо в нашу пользу", "сальдо прочих расчётов в нашу пользу"),
    L.CAPITAL: ("капитал, внесённый собственниками", "капитала"),
    L.OTHER_ACCOUNTS: ("прочие счета, дебетовое сальдо", "дебетового сальдо прочих счетов"),
}
"""The nominative for a table, and the genitive for «рост» and «снижение»."""

_PURPOSES = {
    (L.RECEIPTS, "customers"): "поступления от покупателей",
    (L.RECEIPTS, "suppliers"): "возвраты денег от поставщиков",
    (L.RECEIPTS, "interest"): "полученные проценты",
    (L.PAYMENTS, "customers"): "возвраты денег покупателям",
    (L.PAYMENTS, "suppliers"): "оплаты поставщикам",
    (L.PAYMENTS, "taxes"): "уплата налогов и взносов",
    (L.PAYMENTS, "wages"): "выплата зарплаты",
    (L.PAYMENTS, "interest"): "уплата процентов",
    (L.PAYMENTS, "bank_fees"): "комиссии банка",
    (L.PAYMENTS, "accountable"): "выдача под отчёт",
    (L.PAYMENTS, "dividends"): "выплата дивидендов",
}


def cell(query: Query, summary: BridgeSummary, part: Part) -> str:
    """Names stay exactly as 1C has them."""
    if part.line is None:
        return keys.cell(query, part.keys[0])
    return formats.capitalized(BALANCES[part.line][0] if part.line in BALANCES else _flow(summary, part.line, part))


def entry(query: Query, summary: BridgeSummary, part: Part) -> str:
    if part.line is None:
        return keys.entry(query, part)
    if part.line not in BALANCES:
        return _flow(summary, part.line, part)
    own = part.amounts[0]
    change = (own.value if own.difference is None else own.difference) or 0
    return f"{'рост' if change > 0 else 'снижение'} {BALANCES[part.line][1]}"


def _flow(summary: BridgeSummary, line: Line, part: Part) -> str:
    if not part.keys:
        return formats.spaced(FLOWS[line], "без НДС" if line is L.REVENUE and summary.charges_vat else "")
    key, title = part.keys[0], "расходы" if line is L.OVERHEADS else FLOWS[line]
    if key.code:
        return _PURPOSES.get((line, key.code)) or f"{title} по {value_cases(Dimension.PURPOSE, key.code).dative}"
    return formats.spaced(title, "" if key.is_missing else "по статье", article(part))


def article(part: Part) -> str:
    key = part.keys[0]
    return "без статьи" if key.is_missing else formats.quoted(key.name or "")
