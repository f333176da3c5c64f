"""Checks of depreciation, interest, wages and taxes in words."""

from typing import NamedTuple

from composer import formats
from composer.formats import money
from composer.wording.checks.phrases import CLOSE_AGAIN, CheckWords, Names, by_contract, cited, for_months, some
from executors.contracts.findings import Finding
from normalizer.contracts import Check


class _Advice(NamedTuple):
    fix: str
    unless: str | None


_ADVICE = {
    "no_depreciation": _Advice(
        f"Проверьте в карточке объекта срок полезного использования и признак начисления амортизации и {CLOSE_AGAIN}.",
        "объект не амортизируется, достиг ликвидационной стоимости или амортизация начисляется раз в год",
    ),
    "overdepreciated": _Advice(
        "Проверьте начальные остатки и ручные проводки по объекту и сторнируйте лишнюю амортизацию.", None
    ),
    "not_in_use": _Advice(
        "Проверьте, готов ли объект к использованию. Если да, оформите принятие к учёту и укажите срок.",
        "объект ещё монтируется или дорабатывается",
    ),
    "no_interest": _Advice(
        "Проверьте условия договора, начислите проценты (Дт 91.02) и закройте месяц заново.",
        "на это время договор беспроцентный или проценты отнесены на расходы прямо при уплате",
    ),
    "shortage": _Advice(
        "Проверьте итоги инвентаризации и спишите сумму: в пределах норм — на затраты, при возмещении — "
        "на счёт 73.02, иначе — на 91.02.",
        "разбирательство ещё идёт",
    ),
    "not_written_off": _Advice(
        f"Проверьте в карточке расхода даты начала и окончания списания и счёт затрат и {CLOSE_AGAIN}.",
        "срок списания ещё не начался или расход списывается в особом порядке",
    ),
    "late": _Advice(
        "Проверьте, разнесены ли выплаты и тем ли работникам они отнесены. Невыплаченное выплатите "
        "с компенсацией за задержку или депонируйте.",
        "выплата была, но выписка или ведомость ещё не внесена",
    ),
    "overpaid": _Advice(
        "Проверьте ведомости и начисления за месяц: доначислите пропущенное или исправьте выплату.",
        "это отпускные, выплаченные вперёд",
    ),
    "no_contributions": _Advice(
        f"Проверьте тариф взносов, заново заполните «Начисление зарплаты» и {CLOSE_AGAIN}.",
        "эти выплаты взносами не облагаются",
    ),
}


def _since(finding: Finding) -> str:
    return f" с {formats.day(finding.since)}" if finding.since else ""


def _missed(finding: Finding, what: str, base: str) -> str:
    params = finding.params
    usual = f"прежде было {money(params['usual'])} в месяц, " if params["usual"] else ""
    return f"{for_months(params['months'])} {what} ({usual}{base} — {money(params['base'])})"


def _asset_why(finding: Finding, names: Names) -> str:
    params, account = finding.params, finding.accounts[0]
    asset = (
        f"по объекту {formats.quoted(names[finding.subject])}"
        if isinstance(finding.subject, int)
        else "без указания объекта"
    )
    documents = f": {some([cited(one) for one in finding.documents])}" if finding.documents else ""
    match params["fault"]:
        case "no_depreciation":
            return f"{asset} {_missed(finding, 'не начислена амортизация', 'остаточная стоимость')}"
        case "overdepreciated":
            return f"{asset} амортизация {money(params['worn'])} больше стоимости {money(params['cost'])}"
        case "not_in_use":
            return (
                f"{asset} на счёте {account}{_since(finding)} без движения числится {money(finding.amount)}{documents}"
            )
        case "no_interest":
            contract = by_contract(finding.contracts[0], names)
            return f"{contract} {_missed(finding, 'не начислены проценты', f'долг на счёте {account}')}"
        case "shortage":
            term = formats.counted(params["days"], "дня", "дней", "дней")
            return (
                f"на счёте {account} дольше {term} не списаны недостачи и потери на {money(finding.amount)}{documents}"
            )
    return f"{asset} {_missed(finding, 'не списаны расходы будущих периодов', f'остаток на счёте {account}')}"


def _payroll_why(finding: Finding, names: Names) -> str:
    params, amount = finding.params, money(finding.amount)
    if params["fault"] == "no_contributions":
        return f"{for_months(params['months'])} начислена зарплата {amount}, а страховых взносов на счёте 69 нет"
    people = [f"{formats.name(names[person])} — {money(own)}" for person, own in params["people"] if person]
    whose = f" ({some(people)})" if people else ""
    if params["fault"] == "late":
        return f"зарплата {amount} не выплачена до 15-го числа следующего месяца, просрочка{_since(finding)}{whose}"
    return f"после закрытия месяца на счёте 70 осталось дебетовое сальдо {amount}: выплачено больше начисленного{whose}"


def _tax_why(finding: Finding, names: Names) -> str:
    where = (
        "по налогам и взносам, которые платятся через ЕНС,"
        if finding.params["is_single"]
        else f"на счёте {finding.subject}"
    )
    oldest = f" (самый ранний — {formats.day(finding.since)})" if finding.since else ""
    owed = finding.params["owed"]
    part = "срок уплаты прошёл" if owed == finding.amount else f"из них по {money(finding.amount)} срок уплаты прошёл"
    return f"{where} числится долг {money(owed)}, {part}{oldest}"


def _tax_fix(finding: Finding, names: Names) -> str:
    if finding.params["is_single"]:
        return (
            "Проверьте сальдо ЕНС в личном кабинете налогоплательщика и сверьте уведомления с начислениями. "
            "Недоимку уплатите, а расхождение в учёте исправьте документом «Корректировка ЕНС»."
        )
    return "Проверьте расчёты по акту сверки с налоговой или фондом. Недоимку уплатите, а зачёт отразите в учёте."


def _by_fault(finding: Finding, names: Names) -> str:
    return _ADVICE[finding.params["fault"]].fix


def _unless(finding: Finding) -> str | None:
    return _ADVICE[finding.params["fault"]].unless


WORDS = {
    Check.FIXED_ASSETS: CheckWords("амортизация и принятие к учёту основных средств", _asset_why, _by_fault, _unless),
    Check.PAYROLL: CheckWords("расчёты по зарплате", _payroll_why, _by_fault, _unless),
    Check.LATE_TAX: CheckWords(
        "просроченные налоги и взносы",
        _tax_why,
        _tax_fix,
        lambda finding: "платёж, зачёт переплаты или вычет ещё не внесён в учёт либо получена отсрочка",
    ),
    Check.FORGOTTEN_ACCRUAL: CheckWords(
        "пропущенные начисления и списания",
        _asset_why,
        _by_fault,
        _unless,
    ),
}
