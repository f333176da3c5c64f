"""Why a figure cannot be taken apart, and what must be said beside its parts."""

from collections.abc import Callable

from composer.wording.dimensions import NOUNS
from executors.problems.bridges import BridgeNotice, BridgeProblem
from normalizer.contracts import Dimension

WORDING: dict[str, Callable[..., str]] = {
    BridgeProblem.SEVERAL_FIGURES: lambda: (
        "Разложить на составляющие можно один показатель за раз, а сопоставить — чистую прибыль с деньгами. "
        "Какой показатель разобрать?"
    ),
    BridgeProblem.PROFIT_TO_CASH_IS_PLAIN: lambda: (
        "Прибыль сопоставляется с деньгами за один период, без сравнения и без разбивки. Показать так?"
    ),
    BridgeProblem.DOES_NOT_SPLIT: lambda dimension: (
        f"Этот показатель не складывается из частей по {NOUNS[Dimension(dimension)].by_many}. Разобрать его в целом?"
    ),
    BridgeProblem.NO_PARTS: lambda: "Этот показатель в учёте на части не делится. Показать его целиком?",
    BridgeProblem.NO_ACCOUNT_NAMED: lambda: "По какому счёту разобрать сальдо или оборот? Назовите номер счёта.",
    BridgeNotice.PARTS_WITH_VAT: lambda dimension: (
        f"Суммы по {NOUNS[Dimension(dimension)].by_many} даны с НДС: в загруженном учёте он по ним не разнесён, "
        "поэтому вычтен одной строкой."
    ),
    BridgeNotice.PRODUCTION_IN_COST: lambda: (
        "Статьи расходов взяты со счетов 26 и 44; производственные затраты входят в себестоимость продаж."
    ),
    BridgeNotice.NETTED_BY_ACCOUNT: lambda: (
        "Остатки здесь свёрнуты по счетам, поэтому могут отличаться от суммы долгов по отдельным договорам."
    ),
}
