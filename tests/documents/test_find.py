import pytest

from executors.contracts import Options
from executors.documents.find import find_document
from executors.problems import Problem
from executors.problems.documents import DocumentProblem
from executors.store.reader import Access, reading
from tests.documents.asking import kinds, named, query
from tests.ledger import FIRM, TODAY, id_of

SALE = ("sale", "2026-03-10")


def found(reader, asked):
    id_, _, notices = find_document(asked, reader, Options(TODAY))
    row = reader.documents_by_id([id_])[id_]
    return (row.kind, str(row.day), *(notice.code for notice in notices))


def refused(reader, asked):
    with pytest.raises(Problem) as caught:
        found(reader, asked)
    return caught.value.code, [found(reader, offer)[:2] for offer in caught.value.params["offers"]]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        (query(kinds("sale"), number="7", between=("2026-03-01", "2026-03-31")), SALE),
        (query(number="зп-7"), ("sale", "2026-05-01")),
        (query(amount="1220"), SALE),
        (query(amount="1000"), (*SALE, DocumentProblem.BY_NET_SUM)),
        (query(kinds("invoice"), amount="1220"), ("invoice", "2026-03-02")),
        (query(incoming_number="318"), ("bank_in", "2026-04-01")),
        (query(number="318"), ("bank_in", "2026-04-01", DocumentProblem.BY_INCOMING_NUMBER)),
        (query(words="доска"), ("bank_in", "2026-04-01")),
        (query(number="9"), ("sale", "2026-06-01")),
        (query(kinds("sale"), order="latest"), ("sale", "2026-05-01")),
        (query(order="largest"), ("sale", "2026-05-01")),
        (query(order="earliest"), ("sale", "2025-06-01")),
        (query(order="smallest", between=("2026-01-01", TODAY)), ("bank_in", "2026-04-01")),
    ],
)
def test_one_document_is_found(reader, asked, expected):
    assert found(reader, asked) == expected


def test_names_narrow_the_search(reader):
    assert found(reader, query(named("item", id_of(reader, "item", "Доска")))) == SALE
    others = named("counterparty", id_of(reader, "counterparty", "Ясень"), exclude=True)
    assert found(reader, query(kinds("sale"), others, order="latest")) == SALE


def test_one_number_in_several_kinds_years_and_organisations_is_a_choice(reader):
    offered = [("sale", "2026-05-01"), ("vat_invoice_out", "2026-03-10"), SALE, ("sale", "2025-06-01")]
    assert refused(reader, query(number="7")) == (DocumentProblem.SEVERAL, offered)


def test_the_nearest_are_offered_when_none_matches(reader):
    code, offered = refused(reader, query(kinds("sale"), number="10"))
    assert (code, offered[0]) == (DocumentProblem.NO_NUMBER, ("sale", "2026-06-01"))
    code, offered = refused(reader, query(amount="500.01"))
    assert (code, offered[0]) == (DocumentProblem.NOT_FOUND, ("bank_in", "2026-04-01"))
    misdated = query(number="2", between=("2026-03-01", "2026-03-31"))
    assert refused(reader, misdated) == (DocumentProblem.NO_NUMBER, [("bank_in", "2026-04-01")])


def test_a_closed_organisation_is_neither_found_nor_offered(engine, reader):
    with reading(engine, Access(frozenset({id_of(reader, "organization", FIRM)}))) as own:
        code, offered = refused(own, query(number="ЗП00-000007"))
    assert code == DocumentProblem.NO_NUMBER
    assert ("sale", "2026-05-01") not in offered
