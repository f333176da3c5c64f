"""Money."""

from composer.wording.dimensions import CUSTOMER, SUPPLIER
from composer.wording.measures.phrases import BUYERS, SELLERS, TO_BUYERS, TO_SELLERS, Words
from composer.wording.onec_reports import (
    ANALYSIS,
    BY_MONEY,
    DT,
    KT,
    Way,
    balance,
    pairs,
)
from normalizer.contracts import Measure

_OWN_TRANSFERS = "Переводы между своими счетами и кассой, покупка и продажа валюты и курсовые разницы не входят."
_MONEY = "50 51 52 55 57"
_NOT_OWN = "без строк самих денежных счетов, счёта 000, покупки и продажи валюты и курсовых разниц"

WORDS = {
    Measure.CASH: Words(
        "остаток денег",
        "денег … не числится",
        "Остаток на счетах 50, 51, 52, 55 и 57. Денежные документы, покупка и продажа валюты в пути и ещё "
        "не зачисленные оплаты картами не входят.",
        balance(DT, _MONEY, note=", без субсчетов 50.03, 50.23, 57.02, 57.03 и 57.22"),
    ),
    Measure.RECEIPTS: Words(
        "поступления денег",
        "поступлений денег … не было",
        f"Дебетовый оборот денежных счетов. {_OWN_TRANSFERS}",
        pairs(DT, _MONEY, f"{_NOT_OWN}; зачисленные оплаты картами (57.03) считайте один раз"),
    ),
    Measure.PAYMENTS: Words(
        "платежи",
        "платежей … не было",
        f"Кредитовый оборот денежных счетов. {_OWN_TRANSFERS}",
        pairs(KT, _MONEY, _NOT_OWN),
    ),
    Measure.NET_CASH_FLOW: Words(
        "чистый денежный поток",
        "движения денег … не было",
        f"Поступления денег за вычетом платежей. {_OWN_TRANSFERS}",
        Way(ANALYSIS, _MONEY, f"обороты: дебет минус кредит, {_NOT_OWN}"),
        negative="чистый отток денег",
    ),
    Measure.CUSTOMER_PAYMENTS: Words(
        f"оплаты от {BUYERS}",
        f"оплат от {BUYERS} … не было",
        "Деньги, поступившие с кредита счёта 62, вместе с розничной выручкой и оплатами картами. "
        "Зачёты, возвраты денег и поступления от фактора не входят.",
        pairs(DT, "50 51 52 55", "в строках счетов 62 и 57.03 и розничной выручки (90.01)"),
        party=CUSTOMER,
    ),
    Measure.SUPPLIER_PAYMENTS: Words(
        f"оплаты {TO_SELLERS}",
        f"оплат {TO_SELLERS} … не было",
        "Деньги, уплаченные в дебет счёта 60, включая авансы. Зачёты, возвраты денег и платежи "
        "через счёт 76 не входят.",
        pairs(DT, "60", BY_MONEY),
        party=SUPPLIER,
    ),
    Measure.CUSTOMER_REFUNDS: Words(
        f"возвраты денег {TO_BUYERS}",
        f"возвратов денег {TO_BUYERS} … не было",
        "Деньги, возвращённые покупателям: дебет счёта 62 и кредит денежных счетов.",
        pairs(DT, "62", BY_MONEY),
        party=CUSTOMER,
    ),
    Measure.SUPPLIER_REFUNDS: Words(
        f"возвраты денег от {SELLERS}",
        f"возвратов денег от {SELLERS} … не было",
        "Деньги, которые вернули поставщики: дебет денежных счетов и кредит счёта 60.",
        pairs(KT, "60", BY_MONEY),
        party=SUPPLIER,
    ),
}
