"""The reports of «1С:Бухгалтерия» 3.0 in which an answer can be checked, and what to read there."""

from typing import NamedTuple

DT, KT = "дебет", "кредит"
BY_MONEY = "в строках денежных счетов (50, 51, 52, 55)"

_STANDARD = "«Отчёты» → «Стандартные отчёты» → "
MANAGERS = "«Руководителю» → "
TRIAL_BALANCE = f"{_STANDARD}«Оборотно-сальдовая ведомость»"
BY_ACCOUNT = f"{_STANDARD}«Оборотно-сальдовая ведомость по счёту»"
ANALYSIS = f"{_STANDARD}«Анализ счёта»"
CARD = f"{_STANDARD}«Карточка счёта»"
POSTINGS = f"{_STANDARD}«Отчёт по проводкам»"
SUBCONTO = f"{_STANDARD}«Анализ субконто»"
SALES = f"{MANAGERS}«Продажи»"
GROSS_PROFIT = f"{MANAGERS}«Валовая прибыль»"
CUSTOMERS_BY_AGE = f"{MANAGERS}«Задолженность покупателей по срокам долга»"
SUPPLIERS_BY_AGE = f"{MANAGERS}«Задолженность поставщикам по срокам долга»"


class Way(NamedTuple):
    report: str
    accounts: str  # to build it for, separated by spaces
    read: str  # follows «Смотрите»
    expanded_by: str = ""  # the analytics by which the balance must be expanded


def turnover(side: str, accounts: str, note: str = "") -> Way:
    return Way(BY_ACCOUNT, accounts, f"колонку «Обороты за период», {side}{note}")


def balance(side: str, accounts: str, expanded_by: str = "", note: str = "") -> Way:
    return Way(BY_ACCOUNT, accounts, f"колонку «Сальдо на конец периода», {side}{note}", expanded_by)


def pairs(side: str, accounts: str, rows: str) -> Way:
    return Way(ANALYSIS, accounts, f"колонку «{side.capitalize()}» {rows}")


def by_subaccounts(read: str) -> Way:
    return Way(TRIAL_BALANCE, "", f"колонки «Обороты за период» по субсчетам: {read}")
