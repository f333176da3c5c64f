"""Checks of duplicates in words."""

from collections import defaultdict
from decimal import Decimal

from composer import formats
from composer.formats import money
from composer.wording.checks.phrases import CheckWords, Names, cited, cited_few
from executors.contracts.findings import Cited, Finding, Role
from normalizer.contracts import Check


def _cards_why(finding: Finding, names: Names) -> str:
    cards = [formats.quoted(names[row.id]) for row in finding.concerns()]
    inn, kpp = finding.params["inn"], finding.params["kpp"]
    shared = f"одни и те же ИНН {inn} и КПП {kpp}" if kpp else f"один и тот же ИНН {inn}"
    opposite = f", и остатки по ним встречные на {money(finding.amount)}" if finding.amount else ""
    held = f": {'; '.join(_held_on_cards(finding, names))}" if finding.amount else ""
    return f"у карточек {formats.listed(cards)} {shared}{opposite}{held}"


def _held_on_cards(finding: Finding, names: Names) -> list[str]:
    """Each card's open documents, largest first, since the payment that one card lacks lies on another."""
    cards: dict[int, list[Cited]] = defaultdict(list)
    held = zip(finding.params["holders"], finding.documents, strict=True)
    for card, document in sorted(held, key=lambda each: -abs(each[1].balance or Decimal())):
        cards[card].append(document)
    return [f"на карточке {formats.quoted(names[card])} — {cited_few(own)}" for card, own in cards.items()]


def _cards_fix(finding: Finding, names: Names) -> str:
    repost = " Затем перепроведите документы контрагента, чтобы оплаты закрыли долги." if finding.amount else ""
    return (
        "Проверьте реквизиты и объедините карточки («Администрирование» → «Обслуживание» → «Корректировка данных» → "
        f"«Поиск и удаление дублей»).{repost}"
    )


def _receipt_why(finding: Finding, names: Names) -> str:
    partial = " (номер взят из содержания проводок, где он есть не всегда, поэтому дублей может быть больше)"
    return (
        f"документ поставщика № {formats.name(finding.params['number'])} от {formats.day(finding.params['day'])} "
        f"на {money(finding.amount)} проведён дважды: {formats.listed(map(cited, finding.documents))}"
    ) + (partial if finding.params["by_texts"] else "")


def _receipt_fix(finding: Finding, names: Names) -> str:
    return (
        "Проверьте оба поступления по оригиналу. Лишнее пометьте на удаление вместе с его счётом-фактурой, "
        "а в закрытом периоде сторнируйте; если НДС по нему уже заявлен к вычету, подайте уточнённую декларацию."
    )


def _payment_why(finding: Finding, names: Names) -> str:
    first, second = map(cited, finding.documents)
    used = ", которая с тех пор зачтена" if finding.params["is_used_up"] else ""
    return (
        f"у двух платежей совпадают сумма и назначение: {first} и {second}; "
        f"второй дал переплату {money(finding.amount)}{used}"
    )


def _payment_fix(finding: Finding, names: Names) -> str:
    check = "Проверьте оба платежа по выписке банка или кассовой книге. Если платёж был один, удалите лишний документ"
    if finding.params["is_used_up"]:
        return f"{check}."
    cure = "верните переплату" if finding.role is Role.CUSTOMER else "запросите у поставщика возврат"
    return f"{check}; если два — {cure} или договоритесь о зачёте."


def _payment_unless(finding: Finding) -> str:
    if finding.params["in_advance"]:
        return "это две равные части одной предоплаты или оплаты разных счетов"
    return "второй платёж — предоплата следующей поставки или оплата другого счёта"


WORDS = {
    Check.DUPLICATE_COUNTERPARTY: CheckWords(
        "дубли контрагентов",
        _cards_why,
        _cards_fix,
        lambda finding: "это обособленные подразделения, у которых в карточках не исправлен КПП",
    ),
    Check.DUPLICATE_RECEIPT: CheckWords(
        "дубли поступлений",
        _receipt_why,
        _receipt_fix,
        lambda finding: "один документ поставщика намеренно разнесён на две равные части",
    ),
    Check.DUPLICATE_PAYMENT: CheckWords("двойные платежи", _payment_why, _payment_fix, _payment_unless),
}
