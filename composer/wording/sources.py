"""What `saldo sources` says."""

from datetime import date, datetime

from composer import formats
from composer.wording.imports import postings
from composer.wording.phrases import moment
from composer.wording.problems.files import organization

HELP = "Показывает, за какие дни и из каких источников загружен учёт, и удаляет загруженный файл."
NUMBER = "НОМЕР"
REMOVE_OPTION = (
    "Удалить проводки файла с этим номером; карточки одного счёта удаляются вместе. "
    "Данные, которые файл заменил, не вернутся."
)
NOTHING = "В Saldo ничего не загружено."
HOW_TO_REMOVE = "Удалить загруженный файл: saldo sources --remove НОМЕР"
KINDS = {
    "base": "база 1С",
    "journal": "журнал проводок",
    "postings": "отчёт по проводкам",
    "card": "карточка счёта",
    "demo": "вымышленная компания",
}


def kind_of(kind: str, account: str | None) -> str:
    return f"{KINDS[kind]} {account}" if account else KINDS[kind]


def heading(name: str) -> str:
    return f"Организация {organization(name)}"


def source(number: int, kind: str, account: str | None, label: str, days: tuple[date, date], at: datetime) -> str:
    return f"  № {number}: {formats.days(*days)}, {kind_of(kind, account)}, «{label}», загружено {moment(at)}"


def balances(days: tuple[date, date] | None) -> str:
    return f"  Остатки известны по {formats.day(days[1])}." if days else "  Начальных остатков нет, известны обороты."


def removed(file: str, count: int) -> str:
    return f"Данные файла «{file}» удалены из Saldo: {postings(count)}."
