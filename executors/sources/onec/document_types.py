"""1C's document types that Saldo tells apart. Any other is read by its header alone."""

import re
from typing import NamedTuple

from executors.store.records import DocumentKind

PREFIX = "Document_"


class DocumentType(NamedTuple):
    kind: DocumentKind
    title: str  # 1C's own caption
    has_tables: bool = True  # whether lines or links are taken from its table parts


_KNOWN = {
    "РеализацияТоваровУслуг": DocumentType(DocumentKind.SALE, "Реализация (акт, накладная, УПД)"),
    "АктОбОказанииПроизводственныхУслуг": DocumentType(DocumentKind.SALE, "Оказание производственных услуг"),
    "ОказаниеУслуг": DocumentType(DocumentKind.SALE, "Оказание услуг", False),
    "РеализацияОтгруженныхТоваров": DocumentType(DocumentKind.SALE, "Реализация отгруженных товаров", False),
    "РеализацияУслугПоПереработке": DocumentType(DocumentKind.SALE, "Реализация услуг по переработке", False),
    "ОтчетОРозничныхПродажах": DocumentType(DocumentKind.RETAIL_SALE, "Отчет о розничных продажах"),
    "ОтчетКомиссионераОПродажах": DocumentType(DocumentKind.AGENT_REPORT, "Отчет комиссионера (агента) о продажах"),
    "ВозвратТоваровОтПокупателя": DocumentType(DocumentKind.SALE_RETURN, "Возврат товаров от покупателя"),
    # A correction's lines hold the corrected sums, not the difference that it posts.
    "КорректировкаРеализации": DocumentType(DocumentKind.SALE_CORRECTION, "Корректировка реализации", False),
    "КорректировкаПоступления": DocumentType(DocumentKind.PURCHASE_CORRECTION, "Корректировка поступления", False),
    "ПоступлениеТоваровУслуг": DocumentType(DocumentKind.PURCHASE, "Поступление (акт, накладная, УПД)"),
    "ПоступлениеДопРасходов": DocumentType(DocumentKind.PURCHASE, "Поступление доп. расходов", False),
    "ПоступлениеНМА": DocumentType(DocumentKind.PURCHASE, "Поступление НМА", False),
    "ВозвратТоваровПоставщику": DocumentType(DocumentKind.PURCHASE_RETURN, "Возврат товаров поставщику"),
    "ПоступлениеНаРасчетныйСчет": DocumentType(DocumentKind.BANK_IN, "Поступление на расчетный счет"),
    "СписаниеСРасчетногоСчета": DocumentType(DocumentKind.BANK_OUT, "Списание с расчетного счета"),
    "ПриходныйКассовыйОрдер": DocumentType(DocumentKind.CASH_IN, "Поступление наличных"),
    "РасходныйКассовыйОрдер": DocumentType(DocumentKind.CASH_OUT, "Выдача наличных"),
    "ОплатаПлатежнойКартой": DocumentType(DocumentKind.OTHER, "Операция по платежной карте"),
    "СчетНаОплатуПокупателю": DocumentType(DocumentKind.INVOICE, "Счет покупателю"),
    "СчетНаОплатуПоставщика": DocumentType(DocumentKind.OTHER, "Счет от поставщика", False),
    "СчетФактураВыданный": DocumentType(DocumentKind.VAT_INVOICE_OUT, "Счет-фактура выданный"),
    "СчетФактураПолученный": DocumentType(DocumentKind.VAT_INVOICE_IN, "Счет-фактура полученный"),
    "АвансовыйОтчет": DocumentType(DocumentKind.EXPENSE_REPORT, "Авансовый отчет"),
    "НачислениеЗарплаты": DocumentType(DocumentKind.PAYROLL, "Начисление зарплаты", False),
    "ОтражениеЗарплатыВБухучете": DocumentType(DocumentKind.PAYROLL, "Отражение зарплаты в бухучете", False),
    "КорректировкаДолга": DocumentType(DocumentKind.DEBT_ADJUSTMENT, "Корректировка долга", False),
    "ОперацияБух": DocumentType(DocumentKind.MANUAL, "Операция", False),
    "РегламентнаяОперация": DocumentType(DocumentKind.CLOSING, "Регламентная операция", False),
    "ВводНачальныхОстатков": DocumentType(DocumentKind.OPENING, "Ввод остатков", False),
    "ДокументРасчетовСКонтрагентом": DocumentType(DocumentKind.OPENING, "Документ расчетов с контрагентом", False),
}
KNOWN_TYPES = {PREFIX + name: known for name, known in _KNOWN.items()}

# A run of capitals is an abbreviation, less a last one that begins a word.
_WORD = re.compile(r"[А-ЯЁA-Z][а-яёa-z]+|[А-ЯЁA-Z]+(?![а-яёa-z])|[а-яёa-z]+|\d+")


def document_type(name: str) -> DocumentType:
    """An unknown type is titled by its name: «ГТДИмпорт» as «ГТД импорт»."""
    if known := KNOWN_TYPES.get(name):
        return known
    first, *rest = _WORD.findall(name.removeprefix(PREFIX)) or [name]
    words = [word if len(word) > 1 and word.isupper() else word.lower() for word in rest]
    return DocumentType(DocumentKind.OTHER, " ".join([first, *words]), False)
