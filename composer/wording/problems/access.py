"""What the payroll bar keeps from an asker."""

from collections.abc import Callable
from decimal import Decimal

from composer import formats
from executors.problems.access import AccessProblem

HIDDEN = "скрыто"


def _documents_hidden(count: int, amount: Decimal | None) -> str:
    documents = formats.document_count(count)
    return (
        f"Скрыто: {documents} по зарплате{'' if amount is None else f' на {formats.money(amount)}'}. "
        "У вас нет доступа к зарплате, поэтому в счёт и итог выше скрытое не вошло."
    )


WORDING: dict[str, Callable[..., str]] = {
    AccessProblem.PAYROLL_BARRED: lambda: (
        "У вас нет доступа к данным о зарплате, НДФЛ и взносах с неё. Его даёт тот, кто настраивал Saldo. "
        "В остатках денег, расходах и прибыли зарплата учтена полностью."
    ),
    AccessProblem.PAYROLL_NOT_CHECKED: lambda: "У вас нет доступа к данным о зарплате.",
    AccessProblem.PAYROLL_FOLDED: lambda: (
        f"У вас нет доступа к зарплате: в итог она входит, но вместо сотрудников и документов стоит «{HIDDEN}»."
    ),
    AccessProblem.PAYROLL_LEFT_OUT: lambda: (
        "У вас нет доступа к зарплате, поэтому её документы и выплаты сотрудникам в отборе не участвуют."
    ),
    AccessProblem.MAYBE_HIDDEN: lambda: (
        "Среди доступных вам документов такого нет. Документы по зарплате от вас скрыты, и среди них я не искал."
    ),
    AccessProblem.DOCUMENTS_HIDDEN: _documents_hidden,
}
