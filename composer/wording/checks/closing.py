"""Checks of the month close in words."""

from composer import formats, periods
from composer.formats import money
from composer.wording import changes
from composer.wording.checks.phrases import CLOSE_AGAIN, CheckWords, Names, balance_side, cited, for_months, some
from executors.contracts.findings import Finding
from normalizer.contracts import Check, Dimension


def _changed_why(finding: Finding, names: Names) -> str:
    if change := finding.params.get("change"):
        return changes.told(change, names)
    return (
        f"{for_months(finding.params['months'])} финансовый результат ({money(finding.amount)}) не списан "
        "на счёт 99, хотя более поздние месяцы закрыты"
    )


def _left(finding: Finding) -> str:
    month = periods.month(finding.params["month"])
    return f"{month} закрыт, но на счёте {finding.subject} осталось {balance_side(finding)}"


def _costs_why(finding: Finding, names: Names) -> str:
    articles = [formats.quoted(names[row.id]) for row in finding.entities if row.dimension is Dimension.ARTICLE]
    why = _left(finding) + (f" по {'статье' if len(articles) == 1 else 'статьям'} {some(articles)}" if articles else "")
    documents = [
        cited(one) + (f", контрагент {formats.name(names[party])}" if party else "")
        for one, party in zip(finding.documents, finding.params["parties"], strict=True)
    ]
    if not documents:
        return f"{why}; документов ровно на эту сумму нет"
    return f"{why}. {'Оно складывается так' if finding.params['is_explained'] else 'В него входит'}: {some(documents)}"


def _costs_fix(finding: Finding, names: Names) -> str:
    if finding.documents:
        return (
            "Проверьте, не внесены ли эти затраты уже после закрытия и заполнены ли в них статья затрат, "
            f"подразделение и номенклатурная группа. Затем {CLOSE_AGAIN}."
        )
    return f"Проверьте по карточке счёта статьи затрат, подразделения и номенклатурные группы. Затем {CLOSE_AGAIN}."


def _costs_unless(finding: Finding) -> str | None:
    if not finding.params["is_debit"]:
        return None
    return {
        "20": "это незавершённое производство: в прежние месяцы его не оставалось",
        "44": "это транспортные расходы, приходящиеся на остаток товаров",
    }.get(finding.accounts[0][:2])


def _result_why(finding: Finding, names: Names) -> str:
    if finding.params["fault"] == "month":
        return f"{_left(finding)}: часть доходов или расходов не попала в финансовый результат"
    left = [
        f"{'Дт' if held > 0 else 'Кт'} {code} — {money(abs(held))}" for code, held in finding.params["balances"].items()
    ]
    return f"{finding.params['month'].year} год закрыт не до конца, на 31 декабря остались сальдо: {some(left)}"


def _result_fix(finding: Finding, names: Names) -> str:
    if finding.params["fault"] == "month":
        return f"Проверьте, какие документы внесены или перепроведены после закрытия, и {CLOSE_AGAIN}."
    return "Проверьте, выполнена ли «Реформация баланса», и закройте декабрь заново («Операции» → «Закрытие месяца»)."


WORDS = {
    Check.COSTS_NOT_CLOSED: CheckWords("незакрытые счета затрат", _costs_why, _costs_fix, _costs_unless),
    Check.RESULT_NOT_CLOSED: CheckWords(
        "незакрытые счета 90, 91 и 99",
        _result_why,
        _result_fix,
        lambda finding: "реформация отложена до годового отчёта" if finding.params["fault"] == "year" else None,
    ),
    Check.CLOSED_PERIOD_CHANGED: CheckWords(
        "правки закрытых периодов и пропущенные закрытия",
        _changed_why,
        lambda finding, names: (
            changes.CURE
            if "change" in finding.params
            else "Проверьте закрытие и выполните его заново по порядку, начиная с пропущенного месяца. "
            "Затем установите дату запрета изменения."
        ),
    ),
}
