import pytest

from executors.problems.answers import AnswerProblem
from executors.problems.reports import ReportProblem
from executors.store.records import Detail
from normalizer.contracts import Period, Threshold
from tests.ledger import Ledger, side
from tests.reports.asking import Answer, named, only

SALES = only("document_kind", "sale")
YEAR = Period(start="2026-01-01", end="2026-12-25")


def books(**options):
    ledger = Ledger(**options)
    ledger.entity("counterparty", "Клён", form="company")
    ledger.entity("counterparty", "ИП Липин", form="sole_trader")
    ledger.document("sale", "2026-03-02", amount=100, counterparty="Клён", number="1")
    ledger.document("sale", "2026-03-08", amount=300, counterparty="ИП Липин", number="2")
    ledger.document("sale", "2026-03-09", amount=200, counterparty="Клён", number="3")
    ledger.document("sale", "2026-04-01", amount=1000, counterparty="Клён", number="4")
    ledger.document("sale", "2026-03-10", amount=50, counterparty="Клён", number="5", posted=False)
    ledger.document("sale", "2026-03-11", amount=60, counterparty="Клён", number="6", posted=False, deleted=True)
    ledger.document("invoice", "2026-03-12", amount=70, counterparty="ИП Липин", number="7", posted=False)
    ledger.document("other", "2026-04-12", amount=9, posted=False, source_type="Document_ПлатежноеПоручение")
    for kind, number, amount in (("manual", "8", -80), ("sale_return", "9", 20), ("closing", "10", None)):
        key = ledger.document(kind, "2026-03-31", amount=amount, number=number, posted=kind == "sale_return")
        ledger.post("2026-03-31", "26", side("60.01", counterparty="Ясень" if kind == "manual" else None), -80, key)
    return ledger


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    with books().reader(tmp_path_factory.mktemp("books")) as reader:
        yield reader


def numbers(reader, *filters, **parts):
    return [row.document.number for row in Answer(reader, "documents", *filters, **parts).items]


def test_a_count_takes_documents_in_force(reader):
    answer = Answer(reader, "documents", SALES, aggregate="count", per="document")
    assert answer.text.startswith("Реализации за март 2026 года: 3 документа на 600,00 ₽.")
    assert answer.figures == ["3"]
    assert Answer(reader, "documents", SALES).figures == ["600.00"]


def test_sums_of_different_kinds_are_never_added(reader):
    answer = Answer(reader, "documents")
    assert answer.text.startswith("Документы за март 2026 года: 7 документов.")
    assert "реализации — 3 документа на 600,00 ₽" in answer.text
    assert answer.figures == []


@pytest.mark.parametrize(("state", "expected"), [("unposted", ["5"]), ("deleted", ["6"]), ("reversal", ["8"])])
def test_states(reader, state, expected):
    assert numbers(reader, only("document_state", state), when=YEAR) == expected


def test_a_manual_entry_is_found_by_the_party_of_its_postings(reader):
    answer = Answer(reader, "documents", named(reader, "counterparty", "Ясень"))
    assert answer.column("Контрагент") == ["Ясень"]
    assert numbers(reader, named(reader, "counterparty", "Клён", exclude=True)) == ["2", "7", "8", "9", "10"]
    assert numbers(reader, SALES, only("party_form", "sole_trader")) == ["2"]


def test_thresholds_and_orders(reader):
    assert numbers(reader, SALES, thresholds=[Threshold(op=">", value=200)]) == ["2"]
    assert numbers(reader, SALES, thresholds=[Threshold(op=">=", value=200)], order="smallest") == ["3", "2"]
    assert numbers(reader, only("document_state", "reversal"), thresholds=[Threshold(op=">", value=50)]) == ["8"]
    assert Answer(reader, "documents", SALES, order="latest", limit=1).figures == ["200.00"]


def test_a_cut_list_has_the_total_of_all_rows(reader):
    answer = Answer(reader, "documents", SALES, page_rows=2)
    assert (answer.figures, answer.summary.rest.amount, answer.offers[0].offset) == (["600.00"], 200, 2)


@pytest.mark.parametrize(
    ("dimension", "rows"),
    [
        ("week", [["02.03–08.03.2026", "2", "400.00"], ["09.03–15.03.2026", "1", "200.00"]]),
        ("month", [["март 2026", "3", "600.00"], ["апрель 2026", "1", "1000.00"]]),
        ("quarter", [["I квартал 2026", "3", "600.00"], ["II квартал 2026", "1", "1000.00"]]),
        ("year", [["2026 год (01.01–25.12)", "4", "1600.00"]]),
        ("counterparty", [["Клён", "3", "1300.00"], ["ИП Липин", "1", "300.00"]]),
    ],
)
def test_groups(reader, dimension, rows):
    answer = Answer(reader, "documents", SALES, when=YEAR, group_by=[dimension], limit=2)
    assert answer.blocks[0].table.rows == rows


def test_nothing_found_has_no_figure(reader):
    answer = Answer(reader, "documents", only("document_kind", "cash_in"), aggregate="count", per="document")
    assert (answer.status, answer.figures) == ("empty", [])


def test_what_a_source_does_not_know_is_not_listed_as_absent(tmp_path_factory):
    with books(details=[]).reader(tmp_path_factory.mktemp("bare")) as reader:
        assert Answer(reader, "documents", SALES).codes == [AnswerProblem.NO_DETAIL]
    with books(details=[Detail.DOCUMENTS]).reader(tmp_path_factory.mktemp("journal")) as reader:
        assert Answer(reader, "documents", only("document_state", "unposted")).codes == [AnswerProblem.NO_DETAIL]
        assert Answer(reader, "documents", only("document_kind", "invoice")).codes == [AnswerProblem.NO_DETAIL]
        assert Answer(reader, "documents", group_by=["party_form"]).codes == [ReportProblem.NO_FORMS]


def test_an_unpublished_document_that_posts_revenue_may_be_a_sale(tmp_path):
    ledger = books()
    ledger.post("2026-03-16", "62.01", "90.01.1", 10, document="of an unpublished type")
    with ledger.reader(tmp_path) as reader:
        assert Answer(reader, "documents", SALES).codes == [ReportProblem.UNPUBLISHED]


def test_unknown_sums_and_unpublished_documents_are_named(tmp_path):
    ledger = books()
    ledger.document("sale", "2026-03-15", counterparty="Клён")
    ledger.post("2026-03-16", "50.01", "51", 10, document="of an unpublished type")
    with ledger.reader(tmp_path) as reader:
        plain = Answer(reader, "documents", SALES)
        assert (plain.status, plain.figures) == ("ok", [])
        assert "4 документа, из них с известной суммой в рублях — 3, на 600,00 ₽" in plain.text
        assert Answer(reader, "documents", SALES, order="largest").codes == [ReportProblem.SUMS_UNKNOWN]
        assert Answer(reader, "documents").codes == [ReportProblem.UNPUBLISHED]
        assert Answer(reader, "documents", only("document_kind", "cash_in")).codes == [ReportProblem.UNPUBLISHED]
        assert Answer(reader, "documents", only("document_state", "unposted")).status == "ok"
