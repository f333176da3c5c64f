"""A bridge as it is read."""

from composer import labels
from composer.reply import compose
from composer.wording.bridges.parts import BALANCES, FLOWS
from executors.contracts import Options
from executors.contracts.bridges import Line
from executors.planner import route_of
from executors.results import normalize_retrieval_result
from executors.routes import execute
from normalizer.contracts import Fragment, Readiness, Understanding
from tests.bridges.asking import bridge
from tests.bridges.books import DECEMBER, JANUARY, WINTER
from tests.ledger import TODAY


def reply(reader, *args, **parts):
    query = bridge(reader, *args, **parts)
    fragment = Fragment(fragment_id="F1", text="", execution_readiness=Readiness.READY, query=query)
    raw = execute(route_of(query), query, reader, Options(TODAY))
    said = compose(Understanding(message="", fragments=[fragment]), [normalize_retrieval_result(fragment, raw)])
    return said, said.text.replace("\u00a0", " ").splitlines()


def test_every_line_has_its_words():
    assert sorted([*FLOWS, *BALANCES]) == sorted(Line)


def test_a_comparison_states_both_figures_and_has_no_headline(reader):
    said, lines = reply(reader, "net_profit", JANUARY, versus=DECEMBER)
    assert all(each in lines[0] for each in ("убыток за январь 2026 года — 750,00 ₽", "6 000,00 ₽", "5 250,00 ₽"))
    assert lines[2] == "• выручка без НДС: 7 000,00 ₽ против 20 000,00 ₽, влияние −13 000,00 ₽;"
    assert lines[8] == "• всё остальное вместе: −250,00 ₽."
    [block] = said.blocks
    assert (block.figure, block.table.total_rows) == (None, 8)
    assert block.table.rows[1] == ["Себестоимость продаж", "4000.00", "10000.00", "6000.00"]


def test_a_figure_by_itself_keeps_its_headline(reader):
    said, lines = reply(reader, "vat_payable", JANUARY)
    assert said.blocks[0].figure.value == "990.00"
    assert lines[1] == "Начисленный НДС — 1 760,00 ₽; НДС к вычету — 770,00 ₽."
    assert "• вычет по покупкам: −770,00 ₽." in lines


def test_from_profit_to_cash_says_which_way_each_balance_went(reader):
    said, lines = reply(reader, "net_profit cash", WINTER)
    assert lines[0].endswith("стало меньше на 18 130,00 ₽: было 50 000,00 ₽, стало 31 870,00 ₽.")
    assert lines[1].startswith("Расхождение — 22 630,00 ₽.")
    assert lines[2] == "• рост долга покупателей: −17 820,00 ₽;"
    assert lines[4] == "• рост нашего долга поставщикам: +8 830,00 ₽;"
    assert ["Дивиденды", None, None, "-2500.00"] in said.blocks[0].table.rows


def test_several_figures_get_a_choice(reader):
    said, _ = reply(reader, "revenue cash", JANUARY)
    assert said.reply_type == "clarification"
    assert [choice.label for choice in said.choices] == [
        "Из чего складывается: выручка за январь 2026 года",
        "Из чего складывается: остаток денег на 31.01.2026",
    ]
    assert labels.label(bridge(reader, "net_profit cash", JANUARY), {}) == "От прибыли к деньгам за январь 2026 года"
