"""Stock and fixed assets."""

from composer.wording.measures.phrases import Words
from composer.wording.onec_reports import DT, KT, balance
from normalizer.contracts import Measure

_NO_ASSETS = "основных средств … не числится"
_AT_COST = "по себестоимости, а не в ценах продажи"

WORDS = {
    Measure.STOCK: Words(
        "остаток товаров",
        "товаров … не числится",
        f"Остаток счёта 41 за вычетом торговой наценки (счёт 42): {_AT_COST}.",
        balance(DT, "41", note="; если товары учтены в продажных ценах, вычтите сальдо счёта 42"),
    ),
    Measure.MATERIALS: Words(
        "остаток материалов", "материалов … не числится", "Остаток счёта 10 по себестоимости.", balance(DT, "10")
    ),
    Measure.PRODUCTS: Words(
        "остаток готовой продукции",
        "готовой продукции … не числится",
        f"Остаток счёта 43 {_AT_COST}.",
        balance(DT, "43"),
    ),
    Measure.SHIPPED_GOODS: Words(
        "остаток отгруженных товаров",
        "отгруженных товаров … не числится",
        f"Остаток счёта 45 {_AT_COST}: товары переданы, а выручка по ним ещё не признана.",
        balance(DT, "45"),
    ),
    Measure.ASSETS_COST: Words(
        "первоначальная стоимость основных средств",
        _NO_ASSETS,
        "Дебетовые остатки счетов 01 и 03.",
        balance(DT, "01 03"),
    ),
    Measure.ASSETS_DEPRECIATION: Words(
        "накопленная амортизация", "накопленной амортизации … нет", "Кредитовый остаток счёта 02.", balance(KT, "02")
    ),
    Measure.ASSETS_RESIDUAL: Words(
        "остаточная стоимость основных средств",
        _NO_ASSETS,
        "Первоначальная стоимость (счета 01 и 03) за вычетом накопленной амортизации (счёт 02).",
        balance("дебет счетов 01 и 03 минус кредит счёта 02", "01 03 02"),
    ),
    Measure.ASSETS_NOT_IN_USE: Words(
        "вложения во внеоборотные активы",
        "вложений во внеоборотные активы … не числится",
        "Остатки счетов 07 и 08: объекты, ещё не введённые в эксплуатацию.",
        balance(DT, "07 08"),
    ),
}
