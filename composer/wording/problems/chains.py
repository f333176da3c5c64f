"""Why a chain cannot be followed."""

from collections.abc import Callable

from composer import formats
from executors.problems.chains import ChainProblem

WORDING: dict[str, Callable[..., str]] = {
    ChainProblem.NOT_A_DEAL: lambda document: (
        f"{formats.capitalized(formats.document(document))}: у этого документа нет цепочки оплат и поставок, так как "
        "он не относится к расчётам с одним покупателем или поставщиком на счетах 60 и 62. Могу показать сам документ."
    ),
    ChainProblem.INVOICE_SUM_UNKNOWN: lambda document: (
        f"{formats.capitalized(formats.document(document))}: сумма этого счёта или его оплат в рублях неизвестна, "
        "поэтому остаток посчитать нельзя. Спросите о расчётах с контрагентом в целом."
    ),
}
