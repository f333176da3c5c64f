"""Checks of VAT in words."""

from composer import formats
from composer.formats import money
from composer.wording.checks.phrases import CheckWords, Names, cited_few
from executors.contracts.findings import Finding, Role
from normalizer.contracts import Check

_AMEND = "Если декларация за квартал сдана, подайте уточнённую."
_ROUTINES = "«Операции» → «Регламентные операции НДС»"


def _source(finding: Finding) -> str:
    return cited_few(finding.documents)


def _missing_why(finding: Finding, names: Names) -> str:
    due, issued = formats.day(finding.params["due"]), finding.params["issued"]
    if issued:
        return f"счёт-фактура выставлен {formats.day(issued)}, а срок истёк {due}"
    tax = f"с НДС {money(finding.amount)}" if finding.amount else "по ставке 0 %"
    return f"на реализацию {tax} не выставлен счёт-фактура, срок истёк {due}"


def _missing_fix(finding: Finding, names: Names) -> str:
    if finding.params["issued"]:
        return f"Проверьте дату счёта-фактуры: {_source(finding)}. Продажа должна попасть в книгу за квартал отгрузки."
    return f"Проверьте документ: {_source(finding)}. Нажмите в нём «Выписать счет-фактуру» и передайте его покупателю."


def _missing_unless(finding: Finding) -> str:
    if finding.params["issued"]:
        return "срок перенесён из-за праздников или это сводный счёт-фактура за месяц непрерывных поставок"
    return "выдан УПД со статусом 1 или покупатель не платит НДС и письменно согласился обходиться без счетов-фактур"


def _is_stale(finding: Finding) -> bool:
    return bool(finding.params["rate"] != finding.params["lawful"])


def _wrong_why(finding: Finding, names: Names) -> str:
    params = finding.params
    vat, due = money(params["vat"]), money(params["due"])
    if params["rate"] is None:
        assert finding.since
        return f"за {formats.day(finding.since)} с продаж начислен НДС {vat}, а по их ставкам выходит {due}"
    where = "в поступлении" if finding.role is Role.SUPPLIER else "в реализации"
    if _is_stale(finding):
        return (
            f"{where} стоит ставка {params['rate']} %, а на дату отгрузки действует {params['lawful']} %: "
            f"НДС {vat} вместо {due}"
        )
    return f"{where} указан НДС {vat}, а по ставке {params['rate']} % выходит {due}"


def _wrong_fix(finding: Finding, names: Names) -> str:
    if finding.role is Role.SUPPLIER:
        mend = "Сверьте их с документом поставщика; если ошибся он, запросите исправленный счёт-фактуру."
    else:
        mend = "Исправьте их документом «Корректировка реализации» и выставьте исправленный счёт-фактуру."
    return f"Проверьте ставку и сумму НДС: {_source(finding)}. {mend} {_AMEND}"


def _wrong_unless(finding: Finding) -> str | None:
    if not _is_stale(finding):
        return "НДС начислен с межценовой разницы или в другой день" if finding.params["rate"] is None else None
    if finding.params["rate"] < finding.params["lawful"]:
        return "документ относится к отгрузке, которая состоялась до повышения ставки"
    return "отгрузка состоялась уже после повышения ставки" if finding.role is Role.SUPPLIER else None


def _is_short(finding: Finding) -> bool:
    return bool(finding.params["vat"] < finding.params["due"])


def _advance_why(finding: Finding, names: Names) -> str:
    params = finding.params
    on = f"на {formats.day(params['quarter_end'])}"
    if params["advances"] <= 0:
        return f"{on} авансов нет, а на счёте 76.АВ остался НДС с них, {money(params['vat'])}"
    held = f"на счёте 76.АВ числится {money(params['vat'])}" if params["vat"] else "он не начислен: счёт 76.АВ пуст"
    return f"{on} с полученных авансов на {money(params['advances'])} причитается НДС {money(params['due'])}, а {held}"


def _advance_fix(finding: Finding, names: Names) -> str:
    if _is_short(finding):
        return (
            f"Проверьте, выписан ли счёт-фактура на аванс и по какой ставке: {_source(finding)}. Недостающий оформите "
            f"через «Банк и касса» → «Счета-фактуры на аванс». {_AMEND}"
        )
    return (
        f"Проверьте, принят ли к вычету НДС с зачтённого или возвращённого аванса: {_source(finding)}. "
        f"Заполните заново «Формирование записей книги покупок» ({_ROUTINES})."
    )


def _undeducted_why(finding: Finding, names: Names) -> str:
    vat = money(finding.amount)
    on = f"на {'счёте' if len(finding.accounts) == 1 else 'счетах'} {formats.listed(finding.accounts)}"
    return {
        "credit": f"{on} кредитовое сальдо {vat}: списано больше НДС, чем предъявлено по этому документу",
        "lapsed": f"НДС {vat} остаётся {on} больше трёх лет, и срок вычета, вероятно, истёк",
        "no_invoice": f"НДС {vat} остаётся {on} и не принят к вычету: квартал закончился, а счёта-фактуры в базе нет",
        "stuck": (
            f"НДС {vat} остаётся {on} дольше квартала и не принят к вычету "
            "(получен ли счёт-фактура, из этих данных не видно)"
        ),
    }[finding.params["state"]]


def _undeducted_fix(finding: Finding, names: Names) -> str:
    if finding.params["state"] == "credit":
        return (
            f"Проверьте, не принят ли вычет дважды и не уменьшена ли сумма документа после вычета: {_source(finding)}. "
            "Лишний вычет сторнируйте или восстановите."
        )
    if finding.params["state"] == "lapsed":
        return f"Проверьте срок вычета: {_source(finding)}. Если он истёк, оформите документ «Списание НДС»."
    if finding.accounts == ["19.05"]:
        paper = "есть ли таможенная декларация и уплачен ли налог"
    elif finding.role is Role.CUSTOMER:
        paper = "оформлен ли корректировочный счёт-фактура"
    else:
        paper = "получен ли счёт-фактура поставщика"
    return (
        f"Проверьте, {paper}: {_source(finding)}. Зарегистрируйте документ и примите НДС к вычету, "
        "а если его не будет — оформите «Списание НДС»."
    )


def _undeducted_unless(finding: Finding) -> str | None:
    if finding.params["state"] in ("credit", "lapsed"):
        return None
    return "вычет отложен намеренно (это допустимо в пределах трёх лет), товар ещё в пути или куплен для экспорта"


def _unrestored_why(finding: Finding, names: Names) -> str:
    params = finding.params
    left = "авансов у поставщика не осталось"
    if params["advances"] > 0:
        left = f"в незачтённых авансах на {money(params['advances'])} его не больше {money(params['due'])}"
    return f"на счёте 76.ВА числится вычет НДС с выданных авансов {money(params['vat'])}, а {left}"


def _unrestored_fix(finding: Finding, names: Names) -> str:
    return (
        f"Проверьте, восстановлен ли НДС после зачёта или возврата аванса: {_source(finding)}. "
        f"Заполните «Формирование записей книги продаж» ({_ROUTINES})."
    ) + (f" {_AMEND}" if finding.params["is_overdue"] else "")


WORDS = {
    Check.MISSING_VAT_INVOICE: CheckWords("реализации без счёта-фактуры", _missing_why, _missing_fix, _missing_unless),
    Check.WRONG_VAT: CheckWords("неверные ставки и суммы НДС", _wrong_why, _wrong_fix, _wrong_unless),
    Check.ADVANCE_VAT: CheckWords(
        "расхождения в НДС с полученных авансов",
        _advance_why,
        _advance_fix,
        lambda finding: "аванс получен под экспорт или необлагаемую операцию" if _is_short(finding) else None,
    ),
    Check.UNDEDUCTED_VAT: CheckWords(
        "входной НДС, зависший на счёте 19", _undeducted_why, _undeducted_fix, _undeducted_unless
    ),
    Check.UNRESTORED_VAT: CheckWords(
        "невосстановленный НДС с выданных авансов",
        _unrestored_why,
        _unrestored_fix,
        lambda finding: None if finding.params["is_overdue"] else "его восстановят при закрытии этого квартала",
    ),
}
