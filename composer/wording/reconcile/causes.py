"""What each difference is called, and its likely cause with what to do about it."""

from composer import formats
from executors.contracts.reconcile import Cause, Compared, Difference, Mismatch

WHERE = {
    Compared.TRIAL_BALANCE: "в ведомости",
    Compared.ACCOUNT_TRIAL_BALANCE: "в ведомости",
    Compared.BANK_STATEMENT: "в выписке",
    Compared.ACT: "в акте",
}
MISMATCHES = {
    Mismatch.OPENING: "Разное начальное сальдо",
    Mismatch.NOT_IN_BOOKS: "Нет {ours}",
    Mismatch.NOT_IN_FILE: "Нет {theirs}",
    Mismatch.DOUBLED_IN_BOOKS: "Повтор {ours}",
    Mismatch.DOUBLED_IN_FILE: "Повтор {theirs}",
    Mismatch.AMOUNT: "Разные суммы",
    Mismatch.DATE: "Разные даты",
    Mismatch.PARTY: "Разные контрагенты",
    Mismatch.NAME: "Разные названия",
}
_REFRESH = "Обновите данные в Saldo и сформируйте ведомость заново."
CAUSES = {
    Cause.EARLIER_PERIOD: "Расхождение возникло до начала периода: сверьте предыдущий период.",
    Cause.NOT_ENTERED: "Похоже, документ не внесён в 1С: запросите его у контрагента.",
    Cause.BANK_FEE: "Похоже, не внесена комиссия банка: загрузите в 1С выписку за этот день.",
    Cause.UNPOSTED: "В 1С есть такой документ, но он не проведён или помечен на удаление: {document}.",
    Cause.ELSEWHERE: "Похоже, он проведён по другому контрагенту, договору или организации: {document}.",
    Cause.NOT_LOADED: "Данные в Saldo заканчиваются раньше: обновите их и повторите сверку.",
    Cause.THEY_LACK_IT: "Похоже, контрагент не отразил документ или отнёс его к другому периоду: направьте ему копию.",
    Cause.SHORT_FILE: "Выписка неполная, и платёж может быть среди недостающих в ней документов.",
    Cause.ENTERED_TWICE: "Рядом есть такой же документ, и он сошёлся: проверьте, не внесён ли он дважды.",
    Cause.SWAPPED_DIGITS: "Похоже, при вводе переставлены цифры: проверьте сумму документа.",
    Cause.SLIPPED_COMMA: "Похоже, при вводе сдвинута запятая или ошиблись в числе нулей: проверьте сумму документа.",
    Cause.WRONG_SIDE: "Сумма та же, но с другим знаком: проверьте, не перепутаны ли приход и расход.",
    Cause.VAT: "Разница равна НДС: похоже, одна из сумм взята без налога.",
    Cause.ROUNDING: "Разница в копейках: похоже на округление или опечатку.",
    Cause.OTHER_AMOUNT: "Сумма введена с ошибкой или исправлена позже: сверьте её с первичным документом.",
    Cause.OTHER_DAY: "Стороны отразили документ разными днями; на конечное сальдо это не влияет.",
    Cause.OTHER_PERIOD: "В учёте документ отнесён к другому периоду: проверьте его дату.",
    Cause.OTHER_PARTY: "ИНН не совпадают: проверьте контрагента в документе, если это не оплата за третье лицо.",
    Cause.RENAMED: "Те же суммы стоят в Saldo в строке «{other}»: похоже, запись переименовали или заменили.",
    Cause.MOVED: "Ровно на столько же в другую сторону расходится строка «{other}»: похоже, сумму перенесли.",
    Cause.ONE_DOCUMENT: "Разницу в оборотах даёт один документ: {document}. Похоже, при формировании ведомости он "
    "не был проведён.",
    Cause.EQUAL_TURNOVERS: "Оба оборота расходятся на одну сумму: похоже, изменился зачёт, либо документ вместе с "
    f"оплатой. {_REFRESH}",
    Cause.CHANGED: f"Похоже, проводки менялись между загрузкой данных и сохранением ведомости. {_REFRESH}",
}
_OF_A_STATEMENT = {
    Cause.NOT_ENTERED: "Похоже, платёж не внесён: загрузите в 1С выписку за этот день.",
    Cause.ELSEWHERE: "Похоже, он проведён по другому банковскому счёту или организации: {document}.",
    Cause.THEY_LACK_IT: "Банк такого платежа не проводил: проверьте дату и банковский счёт в документе.",
    Cause.OTHER_AMOUNT: "Сумма в 1С введена с ошибкой или исправлена вручную: верной считается выписка.",
    Cause.OTHER_DAY: "Дата в 1С не совпадает с днём, когда банк провёл платёж; на конечный остаток это не влияет.",
}


def ours(kind: Compared) -> str:
    """An ОСВ is the books too, so it is compared with Saldo's copy of them."""
    return "в учёте" if kind in (Compared.BANK_STATEMENT, Compared.ACT) else "в Saldo"


def mismatch(kind: Compared, difference: Difference) -> str:
    return MISMATCHES[difference.what].format(ours=ours(kind), theirs=WHERE[kind])


def cause(kind: Compared, difference: Difference) -> str:
    own = _OF_A_STATEMENT if kind is Compared.BANK_STATEMENT else {}
    document = formats.document(difference.document) if difference.document else "документ скрыт"
    return (CAUSES | own)[difference.cause].format(document=document, other=difference.other_label)
