"""Checks of stock and of the cost of sales in words."""

from composer import formats
from composer.formats import money, number
from composer.wording.checks.phrases import CheckWords, Names, cited_few
from executors.contracts.findings import Finding
from normalizer.contracts import Check, Dimension

_RECLOSE = "Затем перепроведите документы и повторите «Закрытие месяца»."
_VALUED_AT = {"purchase": "по средней цене закупки", "sale": "по цене продажи без НДС, так как закупок не было"}
_CUSTOMERS_NAMED = 3


def _where(warehouse: int | None, account: str, names: Names) -> str:
    if warehouse is None:
        return f"на счёте {account}"
    return f"на складе {formats.quoted(names[warehouse])} (счёт {account})"


def _own_place(finding: Finding, names: Names) -> str:
    return _where(finding.params["warehouse"], finding.accounts[0], names)


def _count(finding: Finding, param: str) -> str:
    return f"{number(finding.params[param])}{formats.NBSP}{formats.name(finding.params['unit'] or 'ед.')}"


def _check(what: str, finding: Finding) -> str:
    return f"Проверьте {what}: {cited_few(finding.documents)}." if finding.documents else f"Проверьте {what}."


def _negative_why(finding: Finding, names: Names) -> str:
    params, since, until, short = finding.params, finding.since, finding.until, _count(finding, "short")
    assert since
    if params["is_older"]:
        lasted = f"оставался отрицательным по {formats.day(until)}" if until else "остаётся отрицательным"
        when = f"ушёл в минус ещё {formats.day(since)}, до начала периода, и {lasted}"
        lack = f"наибольший минус за период — {short}"
    else:
        when = f"был отрицательным {formats.days(since, until)}" if until else f"отрицательный с {formats.day(since)}"
        lack = f"списано на {short} больше, чем поступило"
        if params["worst_day"] != since:
            lack = f"наибольший минус — {short} на конец дня {formats.day(params['worst_day'])}"
    why = f"остаток {_own_place(finding, names)} {when}: {lack}"
    valued = f" (сумма оценена {_VALUED_AT[params['valued_at']]})" if params["valued_at"] else ""
    times = formats.counted(params["earlier"], "раз", "раза", "раз")
    return why + valued + (f"; до этого уходил в минус ещё {times}" if params["earlier"] else "")


def _negative_fix(finding: Finding, names: Names) -> str:
    return (
        f"{_check('номенклатуру, склад и количество', finding)} Внесите недостающее поступление или перемещение "
        f"либо исправьте его дату. {_RECLOSE}"
    )


def _at_odds_why(finding: Finding, names: Names) -> str:
    quantity, cost = finding.params["quantity"], finding.params["cost"]
    if not quantity:
        odds = f"количества нет, а стоимость {money(cost)} осталась"
    else:
        odds = f"числится {_count(finding, 'quantity')} " + (
            f"со стоимостью {money(cost)}" if cost else "без стоимости"
        )
    return f"{_own_place(finding, names)} {odds}, хотя учёт закрыт по {formats.day(finding.params['closed'])}"


def _at_odds_fix(finding: Finding, names: Names) -> str:
    return (
        f"{_check('количество и сумму в последнем движении', finding)} Затем перепроведите документы и повторите "
        "в «Закрытии месяца» операцию «Корректировка стоимости номенклатуры»."
    )


def _is_other_item(finding: Finding) -> bool:
    return bool(finding.params["twin"]["item"] != finding.subject)


def _mixed_why(finding: Finding, names: Names) -> str:
    twin = finding.params["twin"]
    minus = f"{_own_place(finding, names)} не хватает {_count(finding, 'short')}"
    if _is_other_item(finding):
        return f"{minus}, и ровно столько же числится по похожей позиции {formats.quoted(names[twin['item']])}"
    there = _where(twin["warehouse"], twin["account"], names)
    return f"{minus}, а {there} числится {_count(finding, 'spare')} той же позиции"


def _mixed_fix(finding: Finding, names: Names) -> str:
    if _is_other_item(finding):
        mend = f"{_check('номенклатуру', finding)} Если выбрана не та позиция, исправьте строку."
    else:
        mend = f"{_check('склад и счёт учёта', finding)} Исправьте их или оформите «Перемещение товаров»."
    return f"{mend} Подтвердить пересорт может только инвентаризация."


def _sale_why(finding: Finding, names: Names) -> str:
    params = finding.params
    customers = [formats.name(names[row.id]) for row in finding.entities if row.dimension is Dimension.COUNTERPARTY]
    others = ["другим"] * (len(customers) > _CUSTOMERS_NAMED)
    noun = "покупателю" if len(customers) == 1 else "покупателям"
    to = f"{noun} {formats.listed(customers[:_CUSTOMERS_NAMED] + others)}" if customers else ""
    sold = formats.spaced(to, f"продано {_count(finding, 'quantity')} на {money(params['net'])} без НДС")
    if not params["cost"]:
        return f"{sold}, а себестоимость не списана, поэтому прибыль завышена"
    average = "" if finding.culprit and finding.culprit.document else " (по средней за месяц)"
    return f"{sold} при себестоимости {money(params['cost'])}{average}: цена ниже себестоимости"


def _sale_fix(finding: Finding, names: Names) -> str:
    if finding.params["cost"]:
        return f"{_check('цену и единицу измерения', finding)} Сверьте их с поступлением этого товара."
    return (
        f"{_check('остаток товара на дату продажи', finding)} Если товара не было, внесите поступление "
        f"или исправьте его дату. {_RECLOSE}"
    )


WORDS = {
    Check.NEGATIVE_STOCK: CheckWords("отрицательные остатки товаров и материалов", _negative_why, _negative_fix),
    Check.COST_WITHOUT_QUANTITY: CheckWords(
        "стоимость без количества и количество без стоимости",
        _at_odds_why,
        _at_odds_fix,
        lambda finding: (
            "товар получен бесплатно и намеренно учтён без стоимости"
            if finding.params["quantity"] and not finding.params["cost"]
            else None
        ),
    ),
    Check.MIXED_UP_ITEMS: CheckWords(
        "пересорт товаров",
        _mixed_why,
        _mixed_fix,
        lambda finding: (
            "позиции не связаны или это комплект, сборку которого ещё оформят" if _is_other_item(finding) else None
        ),
    ),
    Check.SALE_COST: CheckWords(
        "продажи без себестоимости или ниже неё",
        _sale_why,
        _sale_fix,
        lambda finding: "это согласованная распродажа или уценка" if finding.params["cost"] else None,
    ),
}
