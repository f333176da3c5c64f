"""Checks of settlements in words."""

from composer import formats
from composer.formats import money
from composer.wording.checks.phrases import CheckWords, Names, by_contract, cited
from executors.contracts.chains import Move
from executors.contracts.findings import Finding, Role
from normalizer.contracts import Check

_REPOST = "Перепроведите документы контрагента по порядку дат («Операции» → «Групповое перепроведение документов»)"


def _is_customer(finding: Finding) -> bool:
    return finding.role is Role.CUSTOMER


def _culprit(finding: Finding) -> str:
    assert finding.culprit
    return cited(finding.culprit)


def _not_offset_why(finding: Finding, names: Names) -> str:
    debt, advance = money(finding.params["debt"]), money(finding.params["advance"])
    delivery = "отгрузка" if _is_customer(finding) else "поставка"
    if (gap := finding.params["days_after_advance"]) > 0:
        cause = f"{delivery} не зачла прежнюю оплату"
    else:
        cause = "оплата попала в авансы, хотя долг уже был" if gap else "аванс не зачтён"
    return (
        f"{by_contract(finding.contracts[0], names)} одновременно числятся долг {debt} на счёте {finding.accounts[0]} "
        f"и аванс {advance} на счёте {finding.accounts[-1]}: {cause}"
    )


def _not_offset_fix(finding: Finding, names: Names) -> str:
    field = "зачёта аванса" if finding.params["days_after_advance"] >= 0 else "погашения задолженности"
    return f"Проверьте счета расчётов и способ {field}: {_culprit(finding)}. {_REPOST}."


def _not_offset_unless(finding: Finding) -> str:
    deposit = "обеспечительный платёж" if _is_customer(finding) else "обеспечительный платёж, аренда за последний месяц"
    return (
        f"аванс оставлен намеренно ({deposit}, оплата следующего этапа) "
        "и для него выбран способ зачёта «Не зачитывать» или «По документу»"
    )


def _wrong_contract_why(finding: Finding, names: Names) -> str:
    paid, owing = (by_contract(each, names) for each in finding.contracts)
    deliveries = "отгрузок" if _is_customer(finding) else "поступлений"
    last = finding.params["last_delivery"]
    idle = f"{deliveries} не было с {formats.day(last)}" if last else f"{deliveries} в данных нет"
    return (
        f"оплата {money(finding.params['advance'])} числится {paid}, где {idle}, "
        f"а долг {money(finding.params['debt'])} — {owing}"
    )


def _wrong_contract_again(finding: Finding, names: Names) -> str:
    paid, owing = (by_contract(each, names) for each in finding.contracts)
    return f"оплата, которая числится {paid}, может относиться к долгу {money(finding.params['debt'])} {owing}"


def _wrong_contract_fix(finding: Finding, names: Names) -> str:
    return (
        f"Проверьте договор и назначение платежа: {_culprit(finding)}. Если платили "
        f"{by_contract(finding.contracts[1], names)}, исправьте договор в платеже и перепроведите документы, "
        "а в закрытом периоде оформите «Корректировку долга»."
    )


def _opposite_why(finding: Finding, names: Names) -> str:
    return (
        f"{by_contract(finding.contracts[0], names)} на счёте {finding.accounts[0]} документы расчётов не закрыли друг "
        f"друга: по одним остаток {money(finding.params['debit'])} в дебете, "
        f"по другим — {money(finding.params['credit'])} в кредите"
    )


def _opposite_fix(finding: Finding, names: Names) -> str:
    return (
        f"Проверьте, к какому документу расчётов отнесена сумма: {_culprit(finding)}. {_REPOST}; "
        "ручную операцию замените документом «Корректировка долга»."
    )


def _wrong_side_why(finding: Finding, names: Names) -> str:
    side = "дебетовое" if finding.params["is_debit"] else "кредитовое"
    if finding.params["is_advance"]:
        meaning = "с аванса списано больше, чем было оплачено"
    elif finding.params["move"] is Move.PAYMENT:
        meaning = "оплачено больше, чем начислено, и переплата не перенесена в авансы"
    else:
        meaning = "погашено больше, чем начислено"
    return (
        f"{by_contract(finding.contracts[0], names)} на счёте {finding.accounts[0]} {side} сальдо "
        f"{money(finding.amount)}: {meaning}"
    )


def _wrong_side_fix(finding: Finding, names: Names) -> str:
    check = f"Проверьте сумму и счета расчётов: {_culprit(finding)}."
    if finding.params["is_advance"]:
        return f"{check} {_REPOST}."
    if finding.params["move"] is not Move.PAYMENT:
        return f"{check} Отнесите сумму на тот договор, где числится долг, а если долга нет — на счёт авансов."
    delivery = "реализация" if _is_customer(finding) else "поставка"
    return (
        f"{check} Переплата должна стоять на счёте авансов: исправьте счета в документе и перепроведите его. "
        f"Если в учёт не внесена {delivery}, внесите её."
    )


WORDS = {
    Check.CUSTOMER_ADVANCE_NOT_OFFSET: CheckWords(
        "незачтённые авансы покупателей", _not_offset_why, _not_offset_fix, _not_offset_unless
    ),
    Check.SUPPLIER_ADVANCE_NOT_OFFSET: CheckWords(
        "незачтённые авансы поставщикам", _not_offset_why, _not_offset_fix, _not_offset_unless
    ),
    Check.WRONG_CONTRACT: CheckWords(
        "оплаты не по тому договору",
        _wrong_contract_why,
        _wrong_contract_fix,
        lambda finding: "это предоплата именно по тому договору, на котором она числится",
        why_again=_wrong_contract_again,
    ),
    Check.OPPOSITE_DOCUMENTS: CheckWords("встречные остатки по документам расчётов", _opposite_why, _opposite_fix),
    Check.WRONG_SIDE: CheckWords(
        "красное сальдо в расчётах",
        _wrong_side_why,
        _wrong_side_fix,
        lambda finding: "в валюте остатка нет, а рублёвый ждёт переоценки" if finding.params["in_currency"] else None,
    ),
}
