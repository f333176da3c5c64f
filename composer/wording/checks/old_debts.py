"""Checks of old debts and advances in words."""

from composer import formats
from composer.formats import money
from composer.wording.checks.phrases import CheckWords, Names, by_contract, cited_few
from executors.contracts.findings import Finding, Role
from normalizer.contracts import Check


def _late_why(finding: Finding, names: Names) -> str:
    term = "срок оплаты" if len(finding.documents) == 1 else "самый ранний срок оплаты"
    return (
        f"{by_contract(finding.contracts[0], names)} просрочен долг {money(finding.amount)}: {term} — "
        f"{formats.day(finding.params['due'])}, просрочка — {formats.day_count(finding.params['days'])}"
        f"{_twins(finding, names)}"
    )


def _twins(finding: Finding, names: Names) -> str:
    if not (cards := [formats.quoted(names[row.id]) for row in finding.entities]):
        return ""
    where = f"на {'карточке' if len(cards) == 1 else 'карточках'} {formats.listed(cards)} с тем же ИНН"
    if paid := finding.params["on_twins"]:
        return f"; оплата {money(paid)}, которая числится {where}, из долга уже вычтена"
    return f"; {where} числится оплата, которая может относиться к этому долгу"


def _late_fix(finding: Finding, names: Names) -> str:
    return (
        f"Проверьте, не пришла ли оплата: {cited_few(finding.documents)}. Сверьтесь с покупателем "
        "(«Акт сверки расчётов») и направьте претензию; по сомнительному долгу создайте резерв (Дт 91.02 Кт 63)."
    )


def _stale_age(finding: Finding, names: Names) -> str:
    assert finding.since
    start = "с" if len(finding.documents) == 1 else "по нескольким платежам, самый ранний — от"
    age, limit = (formats.day_count(finding.params[name]) for name in ("days", "limit"))
    return (
        f"{by_contract(finding.contracts[0], names)} аванс {money(finding.amount)} числится на счёте "
        f"{finding.accounts[0]} {start} {formats.day(finding.since)} ({age} при пороге {limit})"
    )


def _stale_why(finding: Finding, names: Names) -> str:
    deliveries = "отгрузок" if finding.role is Role.CUSTOMER else "поступлений"
    elsewhere = ", а по другому договору числится долг" if finding.params["owes_elsewhere"] else ""
    return f"{_stale_age(finding, names)}, {deliveries} по этому договору с тех пор не было{elsewhere}"


def _stale_fix(finding: Finding, names: Names) -> str:
    cure = (
        "Если товар отгружен или работы сданы, внесите реализацию; если сделка не состоится, верните аванс."
        if finding.role is Role.CUSTOMER
        else "Запросите у поставщика УПД или акт и внесите поступление; если поставки не будет, потребуйте возврат."
    )
    what = "договор в платеже и состояние сделки" if finding.params["owes_elsewhere"] else "состояние сделки"
    return f"Проверьте {what}: {cited_few(finding.documents)}. {cure}"


def _barred_why(finding: Finding, names: Names) -> str:
    assert finding.since
    start = (
        f"со срока оплаты ({formats.day(finding.params['due'])})"
        if finding.params["due"]
        else f"с её возникновения ({formats.day(finding.since)}, срока оплаты в данных нет)"
    )
    return (
        f"{by_contract(finding.contracts[0], names)} на счёте {finding.accounts[0]} числится "
        f"{'дебиторская' if finding.params['is_debit'] else 'кредиторская'} задолженность {money(finding.amount)}, "
        f"и {start} прошло больше трёх лет: срок исковой давности мог истечь"
    )


def _barred_fix(finding: Finding, names: Names) -> str:
    account = "за счёт резерва (счёт 63) или на счёт 91.02" if finding.params["is_debit"] else "на счёт 91.01"
    return (
        f"Проверьте, не прерывался ли срок давности: {cited_few(finding.documents)}. Если он истёк, "
        f"проведите инвентаризацию расчётов, оформите приказ и спишите долг «Корректировкой долга» {account}."
    )


def _residue_why(finding: Finding, names: Names) -> str:
    return (
        f"{by_contract(finding.contracts[0], names)} остаётся {money(finding.amount)} "
        f"{'в нашу пользу' if finding.params['is_debit'] else 'в пользу контрагента'}, "
        f"последнее движение было {formats.day(finding.params['last_move'])}"
    )


def _residue_fix(finding: Finding, names: Names) -> str:
    return (
        f"Проверьте сумму по первичному документу: {cited_few(finding.documents)}. Если она верна, спишите остаток "
        f"«Корректировкой долга» на счёт {'91.02' if finding.params['is_debit'] else '91.01'}."
    )


WORDS = {
    Check.LATE_DEBT: CheckWords(
        "просроченные долги покупателей",
        _late_why,
        _late_fix,
        lambda finding: "покупателю дана отсрочка, которая не внесена в договор или документ в 1С",
    ),
    Check.STALE_SUPPLIER_ADVANCE: CheckWords(
        "зависшие авансы поставщикам",
        _stale_why,
        _stale_fix,
        lambda finding: "это годовая подписка, обеспечительный платёж или срок поставки ещё не наступил",
        why_again=_stale_age,
    ),
    Check.STALE_CUSTOMER_ADVANCE: CheckWords(
        "зависшие авансы покупателей",
        _stale_why,
        _stale_fix,
        lambda finding: "это долгий проект и срок исполнения по договору ещё не наступил",
        why_again=_stale_age,
    ),
    Check.TIME_BARRED_DEBT: CheckWords(
        "долги старше трёх лет",
        _barred_why,
        _barred_fix,
        lambda finding: "долг с тех пор признавали (например, подписали акт сверки) или он взыскивается через суд",
    ),
    Check.KOPECK_RESIDUE: CheckWords(
        "копеечные остатки в расчётах",
        _residue_why,
        _residue_fix,
        lambda finding: "остаток договорились учесть в следующем платеже",
    ),
}
