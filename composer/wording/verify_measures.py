"""For each measure, the report of «1С:Бухгалтерия» 3.0 that shows it, and what to read there."""

from typing import NamedTuple

from normalizer.contracts import Measure

M = Measure

_STANDARD = "«Отчёты» → «Стандартные отчёты» → "
_MANAGERS = "«Руководителю» → "
TRIAL_BALANCE = f"{_STANDARD}«Оборотно-сальдовая ведомость»"
BY_ACCOUNT = f"{_STANDARD}«Оборотно-сальдовая ведомость по счёту»"
ANALYSIS = f"{_STANDARD}«Анализ счёта»"
CARD = f"{_STANDARD}«Карточка счёта»"
POSTINGS = f"{_STANDARD}«Отчёт по проводкам»"
SUBCONTO = f"{_STANDARD}«Анализ субконто»"
SALES = f"{_MANAGERS}«Продажи»"
GROSS_PROFIT = f"{_MANAGERS}«Валовая прибыль»"
CUSTOMERS_BY_AGE = f"{_MANAGERS}«Задолженность покупателей по срокам долга»"
SUPPLIERS_BY_AGE = f"{_MANAGERS}«Задолженность поставщикам по срокам долга»"


class Way(NamedTuple):
    report: str
    accounts: str  # to build it for, separated by spaces
    read: str  # follows «Смотрите»
    expanded_by: str = ""  # the analytics by which the balance must be expanded


def _turnover(side: str, accounts: str, note: str = "") -> Way:
    return Way(BY_ACCOUNT, accounts, f"колонку «Обороты за период», {side}{note}")


def _balance(side: str, accounts: str, expanded_by: str = "", note: str = "") -> Way:
    return Way(BY_ACCOUNT, accounts, f"колонку «Сальдо на конец периода», {side}{note}", expanded_by)


def _pairs(side: str, accounts: str, rows: str) -> Way:
    return Way(ANALYSIS, accounts, f"колонку «{side.capitalize()}» {rows}")


def _result(read: str) -> Way:
    return Way(TRIAL_BALANCE, "", f"колонки «Обороты за период» по субсчетам: {read}")


_DT, _KT = "дебет", "кредит"
_MONEY = "50 51 52 55 57"
_DEBTS = "60 62 68 69 70 71 73 75 76"
_COSTS = "20 23 25 26 44"
_PARTIES, _PEOPLE = "контрагентам и договорам", "сотрудникам"
_BY_MONEY = "в строках денежных счетов (50, 51, 52, 55)"
_NOT_OWN = "без строк самих денежных счетов, счёта 000, покупки и продажи валюты и курсовых разниц"
_NO_VAT_ACCOUNTS = ", без субсчетов 76.АВ и 76.ВА"
_REVENUE = "кредит 90.01 минус дебет 90.03"
_GROSS = f"{_REVENUE} и дебет 90.02"
_FROM_SALES = "кредит 90.01 минус дебет 90.02, 90.03, 90.07 и 90.08"
_OVER_REVENUE = f"результат разделите на выручку без НДС ({_REVENUE}) и умножьте на 100"
_NET = "кредит минус дебет, без строк счетов 99 и 84"
_OVERDUE = "колонки просроченного долга; сроки оплаты 1С берёт из документов и договоров"
_BOUGHT = "в строках счетов 07, 08, 10, 41, 97 и счетов затрат"

WAYS: dict[Measure, Way] = {
    M.REVENUE: _result(f"кредит 90.01 — выручка с НДС, а {_REVENUE} — без НДС"),
    M.RETURNS: Way(CARD, "90.01", "красные (отрицательные) суммы по кредиту из документов возврата; они включают НДС"),
    M.SALE_PRICE: Way(SALES, "", "показатели «Сумма» и «Количество» и разделите первый на второй"),
    M.COST_OF_SALES: _turnover(_DT, "90.02"),
    M.GROSS_PROFIT: _result(_GROSS),
    M.MARGIN: _result(f"{_GROSS}; {_OVER_REVENUE}"),
    M.MARKUP: _result(f"{_GROSS}; результат разделите на дебет 90.02 и умножьте на 100"),
    M.SALES_PROFIT: _result(_FROM_SALES),
    M.SALES_PROFITABILITY: _result(f"{_FROM_SALES}; {_OVER_REVENUE}"),
    M.PRETAX_PROFIT: _result(f"{_FROM_SALES}, плюс кредит 91.01, минус дебет 91.02"),
    M.NET_PROFIT: Way(ANALYSIS, "99", f"обороты: {_NET}"),
    M.NET_PROFITABILITY: Way(ANALYSIS, "99", f"обороты: {_NET}; {_OVER_REVENUE}"),
    M.OTHER_INCOME: _turnover(_KT, "91.01"),
    M.OTHER_EXPENSES: _turnover(_DT, "91.02"),
    M.EXPENSES: _pairs(
        _DT,
        f"{_COSTS} 91.02",
        "без строк самих счетов затрат, а по 91.02 — без НДС (68.02), уступки долга фактору и продажи валюты",
    ),
    M.BANK_FEES: _turnover(_DT, "91.02 26 44", ", в строках статей услуг и комиссий банков"),
    M.DEPRECIATION: _turnover(_KT, "02"),
    M.PURCHASES: _pairs(_KT, "60.01 60.21 60.31", f"{_BOUGHT}; для суммы с НДС прибавьте строку счёта 19"),
    M.PURCHASE_PRICE: _pairs(
        _DT,
        "41 10",
        "в строке счёта 60 и разделите сумму без дополнительных расходов на количество; это цена без НДС",
    ),
    M.CASH: _balance(_DT, _MONEY, note=", без субсчетов 50.03, 50.23, 57.02, 57.03 и 57.22"),
    M.RECEIPTS: _pairs(_DT, _MONEY, f"{_NOT_OWN}; зачисленные оплаты картами (57.03) считайте один раз"),
    M.PAYMENTS: _pairs(_KT, _MONEY, _NOT_OWN),
    M.NET_CASH_FLOW: Way(ANALYSIS, _MONEY, f"обороты: дебет минус кредит, {_NOT_OWN}"),
    M.CUSTOMER_PAYMENTS: _pairs(_DT, "50 51 52 55", "в строках счетов 62 и 57.03 и розничной выручки (90.01)"),
    M.SUPPLIER_PAYMENTS: _pairs(_DT, "60", _BY_MONEY),
    M.CUSTOMER_REFUNDS: _pairs(_DT, "62", _BY_MONEY),
    M.SUPPLIER_REFUNDS: _pairs(_KT, "60", _BY_MONEY),
    M.RECEIVABLES: _balance(_DT, "62.01 62.21 62.31 76.06", _PARTIES),
    M.ALL_RECEIVABLES: _balance(_DT, _DEBTS, "субсчетам и их субконто", _NO_VAT_ACCOUNTS),
    M.OVERDUE_RECEIVABLES: Way(f"{_MANAGERS}«Просроченная задолженность покупателей»", "", _OVERDUE),
    M.PAYABLES: _balance(_KT, "60.01 60.21 60.31 76.05", _PARTIES),
    M.ALL_PAYABLES: _balance(_KT, _DEBTS, "субсчетам и их субконто", _NO_VAT_ACCOUNTS),
    M.OVERDUE_PAYABLES: Way(f"{_MANAGERS}«Просроченная задолженность поставщикам»", "", _OVERDUE),
    M.ADVANCES_RECEIVED: _balance(_KT, "62.02 62.22 62.32", _PARTIES),
    M.ADVANCES_ISSUED: _balance(_DT, "60.02 60.22 60.32", _PARTIES),
    M.SETTLEMENTS: _balance("дебет минус кредит", "60 62 76", note=f"{_NO_VAT_ACCOUNTS}; плюс — долг в нашу пользу"),
    M.UNPAID_INVOICES: Way(
        f"{_MANAGERS}«Счета, не оплаченные покупателями»",
        "",
        "неоплаченный остаток по счетам этого периода; статус оплаты, поставленный в 1С вручную, даст расхождение",
    ),
    M.STOCK: _balance(_DT, "41", note="; если товары учтены в продажных ценах, вычтите сальдо счёта 42"),
    M.MATERIALS: _balance(_DT, "10"),
    M.PRODUCTS: _balance(_DT, "43"),
    M.SHIPPED_GOODS: _balance(_DT, "45"),
    M.VAT_CHARGED: _pairs(_KT, "68.02", "без строк счетов 68.90, 51 и 000"),
    M.VAT_DEDUCTIBLE: _pairs(_DT, "68.02", "в строках счетов 19, 76.АВ и 76.ВА"),
    M.VAT_PAYABLE: Way(ANALYSIS, "68.02", "обороты: кредит минус дебет, без строк счетов 68.90, 51 и 000"),
    M.TAXES_ACCRUED: _pairs(
        _KT, "68 69", "по субсчетам налогов и взносов, без 68.90, пеней и штрафов; НДС — за вычетом принятого к вычету"
    ),
    M.TAXES_PAID: _pairs(_DT, "68 69", _BY_MONEY),
    M.TAXES_OWED: _balance(_KT, "68 69", "субсчетам"),
    M.TAXES_MOVED: _pairs(_KT, "68.90", "в строках счетов 68 и 69"),
    M.TAX_ACCOUNT_PAID: _pairs(_DT, "68.90", _BY_MONEY),
    M.TAX_ACCOUNT_BALANCE: _balance("дебет минус кредит", "68.90"),
    M.WAGES_ACCRUED: _pairs(_KT, "70", "в строках счетов затрат и счёта 96"),
    M.WAGES_PAID: _pairs(_DT, "70", _BY_MONEY),
    M.WAGES_OWED: _balance(_KT, "70", _PEOPLE),
    M.INCOME_TAX_WITHHELD: _pairs(_DT, "70", "в строке счёта 68.01"),
    M.CONTRIBUTIONS: _pairs(_KT, "69", "в строках счетов затрат и счёта 96"),
    M.PAYROLL_COST: _pairs(_KT, "70 69", "в строках счетов затрат и счёта 96"),
    M.ACCOUNTABLE_DEBT: _balance(_DT, "71", _PEOPLE),
    M.ACCOUNTABLE_OVERSPEND: _balance(_KT, "71", _PEOPLE),
    M.ACCOUNTABLE_ISSUED: _pairs(_DT, "71", _BY_MONEY),
    M.LOANS: _balance(_KT, "66 67", note=", по субсчетам основного долга, без процентов"),
    M.LOANS_RECEIVED: _pairs(_KT, "66 67", "по субсчетам основного долга, без строк счетов 66, 67 и 000"),
    M.LOANS_REPAID: _pairs(_DT, "66 67", "по субсчетам основного долга, без строк счетов 66, 67 и 000"),
    M.LOANS_GIVEN: _balance(_DT, "58.03 73.01"),
    M.INTEREST_ACCRUED: _pairs(_KT, "66 67", "по субсчетам процентов, в строке счёта 91.02"),
    M.INTEREST_PAID: _pairs(
        _DT, "66 67", f"по субсчетам процентов, {_BY_MONEY}; прибавьте проценты, уплаченные прямо в дебет 91.02"
    ),
    M.INTEREST_OWED: _balance(_KT, "66 67", note=", по субсчетам процентов"),
    M.INTEREST_INCOME: _turnover(_KT, "91.01", ", в строках статей процентов к получению"),
    M.DIVIDENDS_ACCRUED: _pairs(_DT, "84", "в строках счетов 75.02 и 70"),
    M.DIVIDENDS_PAID: _pairs(_DT, "75.02", _BY_MONEY),
    M.RETAINED_EARNINGS: _balance("кредит минус дебет", "84"),
    M.ASSETS_COST: _balance(_DT, "01 03"),
    M.ASSETS_DEPRECIATION: _balance(_KT, "02"),
    M.ASSETS_RESIDUAL: _balance("дебет счетов 01 и 03 минус кредит счёта 02", "01 03 02"),
    M.ASSETS_NOT_IN_USE: _balance(_DT, "07 08"),
    # The account is the question's own.
    M.ACCOUNT_BALANCE: _balance("в итоговой строке, без развёрнутого сальдо", ""),
    M.DEBIT_BALANCE: _balance(_DT, "", "субсчетам и их субконто"),
    M.CREDIT_BALANCE: _balance(_KT, "", "субсчетам и их субконто"),
    M.DEBIT_TURNOVER: _pairs(_DT, "", "в строке «Оборот», а для одной корреспонденции — в строке её счёта"),
    M.CREDIT_TURNOVER: _pairs(_KT, "", "в строке «Оборот», а для одной корреспонденции — в строке её счёта"),
}

_GOODS_ONLY = "этот отчёт учитывает только себестоимость товаров, поэтому по услугам будет расхождение"
BY_CUSTOMER_OR_ITEM: dict[Measure, Way] = {
    M.REVENUE: Way(SALES, "", "показатель «Сумма» или «Количество»; учитывать ли НДС, задаётся в настройках отчёта"),
    M.COST_OF_SALES: Way(GROSS_PROFIT, "", f"колонку себестоимости; {_GOODS_ONLY}"),
    M.GROSS_PROFIT: Way(GROSS_PROFIT, "", f"колонку валовой прибыли; {_GOODS_ONLY}"),
    M.MARGIN: Way(GROSS_PROFIT, "", f"валовую прибыль и разделите её на выручку без НДС; {_GOODS_ONLY}"),
    M.MARKUP: Way(GROSS_PROFIT, "", f"валовую прибыль и разделите её на себестоимость; {_GOODS_ONLY}"),
}
"""Account 90 has no customer, so the ledger's reports cannot split these."""

BY_AGE: dict[Measure, Way] = {
    measure: Way(report, "", "колонки интервалов давности; их границы задаются в настройках отчёта")
    for measure, report in ((M.RECEIVABLES, CUSTOMERS_BY_AGE), (M.PAYABLES, SUPPLIERS_BY_AGE))
}
