"""Checks of entries and documents in words."""

from composer import formats
from composer.formats import money
from composer.wording.checks.phrases import CheckWords, Names, balance_side, cited, some
from executors.contracts.findings import Finding
from normalizer.contracts import Check, Dimension

_SUBCONTO = {
    "counterparty": "Контрагенты",
    "contract": "Договоры",
    "item": "Номенклатура",
    "item_group": "Номенклатурные группы",
    "warehouse": "Склады",
    "person": "Работники организаций",
}
_PAIRS = {
    "revenue_past_settlements": (
        "выручка признана прямо по выписке, минуя счёт 62",
        "Отразите продажу документом «Реализация», а поступление денег — с видом операции «Оплата от покупателя».",
    ),
    "purchase_past_settlements": (
        "оплата отнесена прямо на затраты или активы, минуя счёт расчётов",
        "Отразите покупку документом «Поступление» или авансовым отчётом, а оплату — через счёт 60, 76 или 71.",
    ),
    "asset_past_investment": (
        "объект принят к учёту, минуя счёт 08",
        "Оформите поступление на счёт 08 и принятие к учёту, иначе амортизация начисляться не будет.",
    ),
    "expense_past_costs": (
        "расходы списаны прямо на счёт 90, минуя счета затрат",
        "Отнесите их на счёт 26 или 44 со статьёй затрат и закройте месяц заново.",
    ),
    "mirrored_revenue": (
        "выручка уменьшена обратной проводкой, а не сторно, поэтому обороты завышены",
        "Замените проводку возвратом, корректировкой реализации или сторно.",
    ),
    "mirrored_cost": (
        "себестоимость уменьшена обратной проводкой, а не сторно, поэтому обороты завышены",
        "Замените проводку возвратом, корректировкой реализации или сторно.",
    ),
}
_SIGNS = {
    "period_end": "сделана в последние дни квартала",
    "mirrored": "вскоре отменена обратной проводкой",
    "round": "сумма крупная и круглая",
    "rare_pair": "в других месяцах такой корреспонденции нет",
    "rare_author": "её автор редко вводит ручные операции",
    "no_text": "содержание не заполнено",
}


def _where(finding: Finding) -> str:
    """The latest document, and how much there is in all."""
    latest = cited(finding.documents[0])
    if finding.params["entries"] == 1:
        return latest
    return (
        f"всего на {money(finding.amount)} начиная с {formats.day(finding.since)}, последний случай — {latest}"
        if finding.since
        else latest
    )


def _opening_why(finding: Finding, names: Names) -> str:
    later = f"после начала учёта ({formats.day(finding.params['start'])}) по нему есть проводки: "
    later += some([cited(one) for one in finding.documents])
    if finding.params["fault"] == "transit":
        return f"счёт 000 служит только для ввода остатков; сальдо на нём нет, но {later}"
    cause = later if finding.documents else "начальные остатки по дебету и кредиту не равны"
    return f"на вспомогательном счёте 000 {balance_side(finding)}, из-за него не сойдётся баланс; {cause}"


def _opening_fix(finding: Finding, names: Names) -> str:
    if finding.documents:
        return "Проверьте эти проводки и замените в них счёт 000 счётом по смыслу операции."
    return (
        "Проверьте начальные остатки по прежней оборотке и внесите недостающие («Главное» → «Помощник ввода остатков»)."
    )


def _empty_why(finding: Finding, names: Names) -> str:
    article = "Прочие доходы и расходы" if finding.accounts[0].startswith("91") else "Статьи затрат"
    kind = _SUBCONTO.get(finding.params["fault"], article)
    return f"на счёте {finding.subject} не заполнено субконто «{kind}»: {_where(finding)}"


def _unposted_why(finding: Finding, names: Names) -> str:
    party = finding.params["counterparty"]
    whose = f", контрагент {formats.name(names[party])}" if party else ""
    return f"документ не проведён и не помечен на удаление, в оборотах его нет: {cited(finding.documents[0])}{whose}"


def _pair_why(finding: Finding, names: Names) -> str:
    if (fault := finding.params["fault"]) == "manual_vat":
        accounts = f"{'счёту' if len(finding.accounts) == 1 else 'счетам'} {formats.listed(finding.accounts)}"
        return f"проводки по {accounts} сделаны вручную и сами в книги покупок и продаж не попадут: {_where(finding)}"
    return f"проводкой Дт {finding.accounts[0]} Кт {finding.accounts[1]} {_PAIRS[fault][0]}: {_where(finding)}"


def _pair_fix(finding: Finding, names: Names) -> str:
    if (fault := finding.params["fault"]) == "manual_vat":
        return "Проверьте, отражены ли эти суммы в декларации по НДС. Если нет, замените операцию типовым документом."
    return f"Проверьте счета в документах. {_PAIRS[fault][1]}"


def _pair_unless(finding: Finding) -> str | None:
    return {
        "manual_vat": "к операции добавлены записи регистров НДС: их я не вижу",
        "purchase_past_settlements": "это комиссия банка или пошлина и такой порядок закреплён в учётной политике",
    }.get(finding.params["fault"])


def _manual_why(finding: Finding, names: Names) -> str:
    debit, credit = finding.params["pair"]
    parties = [formats.name(names[row.id]) for row in finding.entities if row.dimension is Dimension.COUNTERPARTY]
    whose = f", {'контрагент' if len(parties) == 1 else 'контрагенты'} {some(parties)}" if parties else ""
    signs = "; ".join(_SIGNS[sign] for sign in finding.params["signs"])
    return f"ручная проводка Дт {debit} Кт {credit} ({cited(finding.documents[0])}{whose}) необычна: {signs}"


WORDS = {
    Check.OPENING_ACCOUNT: CheckWords(
        "сальдо и проводки на счёте 000",
        _opening_why,
        _opening_fix,
        lambda finding: (
            "счёт намеренно использован как транзитный"
            if finding.params["fault"] == "transit"
            else "ввод остатков ещё не закончен"
        ),
    ),
    Check.EMPTY_SUBCONTO: CheckWords(
        "незаполненная аналитика",
        _empty_why,
        lambda finding, names: "Проверьте эти документы, заполните аналитику и перепроведите их.",
        lambda finding: "в то время учёт по этой аналитике не вели",
    ),
    Check.UNPOSTED_DOCUMENT: CheckWords(
        "непроведённые документы",
        _unposted_why,
        lambda finding, names: (
            "Проверьте, была ли операция: если да, проведите документ, если нет — пометьте его на удаление."
        ),
        lambda finding: "это черновик операции, которая ещё не состоялась",
    ),
    Check.FORBIDDEN_PAIR: CheckWords("некорректные корреспонденции счетов", _pair_why, _pair_fix, _pair_unless),
    Check.SUSPICIOUS_MANUAL_ENTRY: CheckWords(
        "необычные ручные операции",
        _manual_why,
        lambda finding, names: "Проверьте операцию по первичному документу или бухгалтерской справке.",
        lambda finding: "у операции есть документ-основание",
    ),
}
