"""Debts and advances."""

from composer.wording.dimensions import CUSTOMER, SUPPLIER
from composer.wording.measures.phrases import BUYERS, TO_BUYERS, TO_SELLERS, WITH_SELLERS, Words
from composer.wording.onec_reports import (
    CUSTOMERS_BY_AGE,
    DT,
    KT,
    MANAGERS,
    SUPPLIERS_BY_AGE,
    Way,
    balance,
)
from normalizer.contracts import Measure

_EXPANDED = "отдельно по каждому контрагенту и договору, с НДС"
_DUE = (
    "Срок берётся из документа, иначе из договора, иначе из общей настройки; сам день оплаты просрочкой не считается."
)
_DEBTS = "60 62 68 69 70 71 73 75 76"
_NO_VAT_ACCOUNTS = ", без субсчетов 76.АВ и 76.ВА"
_OVERDUE = "колонки просроченного долга; сроки оплаты 1С берёт из документов и договоров"
_AGES = "колонки интервалов давности; их границы задаются в настройках отчёта"
_PARTIES = "контрагентам и договорам"

WORDS = {
    Measure.RECEIVABLES: Words(
        f"долг {BUYERS}",
        f"долга у {BUYERS} … нет",
        f"Дебетовые остатки счетов 62.01, 62.21, 62.31 и 76.06 {_EXPANDED}. Авансы из долга не вычитаются.",
        balance(DT, "62.01 62.21 62.31 76.06", _PARTIES),
        party=CUSTOMER,
        way_by_age=Way(CUSTOMERS_BY_AGE, "", _AGES),
    ),
    Measure.ALL_RECEIVABLES: Words(
        "вся дебиторская задолженность",
        "дебиторской задолженности … нет",
        "Развёрнутые дебетовые остатки счетов 60, 62, 68, 69, 70, 71, 73, 75 и 76, кроме НДС с авансов "
        "(76.АВ и 76.ВА). Резерв по сомнительным долгам не вычитается.",
        balance(DT, _DEBTS, "субсчетам и их субконто", _NO_VAT_ACCOUNTS),
    ),
    Measure.OVERDUE_RECEIVABLES: Words(
        f"просроченный долг {BUYERS}",
        f"просроченного долга у {BUYERS} … нет",
        f"Долги покупателей по документам, срок оплаты которых прошёл. {_DUE}",
        Way(f"{MANAGERS}«Просроченная задолженность покупателей»", "", _OVERDUE),
        party=CUSTOMER,
    ),
    Measure.PAYABLES: Words(
        f"наш долг перед {WITH_SELLERS}",
        f"долга перед {WITH_SELLERS} … нет",
        f"Кредитовые остатки счетов 60.01, 60.21, 60.31 и 76.05 {_EXPANDED}. Авансы из долга не вычитаются.",
        balance(KT, "60.01 60.21 60.31 76.05", _PARTIES),
        party=SUPPLIER,
        way_by_age=Way(SUPPLIERS_BY_AGE, "", _AGES),
    ),
    Measure.ALL_PAYABLES: Words(
        "вся кредиторская задолженность",
        "кредиторской задолженности … нет",
        "Развёрнутые кредитовые остатки счетов 60, 62, 68, 69, 70, 71, 73, 75 и 76, кроме НДС с авансов "
        "(76.АВ и 76.ВА). Кредиты и займы считаются отдельно.",
        balance(KT, _DEBTS, "субсчетам и их субконто", _NO_VAT_ACCOUNTS),
    ),
    Measure.OVERDUE_PAYABLES: Words(
        f"наш просроченный долг перед {WITH_SELLERS}",
        f"просроченного долга перед {WITH_SELLERS} … нет",
        f"Наши долги поставщикам по документам, срок оплаты которых прошёл. {_DUE}",
        Way(f"{MANAGERS}«Просроченная задолженность поставщикам»", "", _OVERDUE),
        party=SUPPLIER,
    ),
    Measure.ADVANCES_RECEIVED: Words(
        f"остаток авансов от {BUYERS}",
        f"незачтённых авансов от {BUYERS} … нет",
        f"Кредитовые остатки счетов 62.02, 62.22 и 62.32 {_EXPANDED}.",
        balance(KT, "62.02 62.22 62.32", _PARTIES),
        party=CUSTOMER,
    ),
    Measure.ADVANCES_ISSUED: Words(
        f"остаток авансов {TO_SELLERS}",
        f"незачтённых авансов {TO_SELLERS} … нет",
        f"Дебетовые остатки счетов 60.02, 60.22 и 60.32 {_EXPANDED}.",
        balance(DT, "60.02 60.22 60.32", _PARTIES),
        party=SUPPLIER,
    ),
    Measure.SETTLEMENTS: Words(
        "сальдо расчётов с [контрагентами|контрагентом]",
        "в расчётах с [контрагентами|контрагентом] … долгов и авансов нет",
        "Долги и авансы в обе стороны на счетах 60, 62 и 76 (кроме счетов НДС), свёрнутые в одну сумму, "
        "как в акте сверки.",
        balance("дебет минус кредит", "60 62 76", note=f"{_NO_VAT_ACCOUNTS}; плюс — долг в нашу пользу"),
    ),
    Measure.UNPAID_INVOICES: Words(
        f"неоплаченные счета {TO_BUYERS}",
        f"неоплаченных счетов {TO_BUYERS} … нет",
        "Суммы счетов покупателям за вычетом оплат, в которых эти счета указаны. Это не долг: "
        "счёт на оплату проводок не делает.",
        Way(
            f"{MANAGERS}«Счета, не оплаченные покупателями»",
            "",
            "неоплаченный остаток по счетам этого периода; статус оплаты, поставленный в 1С вручную, даст расхождение",
        ),
        party=CUSTOMER,
    ),
}
