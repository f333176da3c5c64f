from itertools import permutations

import pytest

from executors.sources.chart import standard_account
from executors.sources.files import captions
from executors.sources.files.importing import read_journal
from executors.sources.files.mapping import to_records
from executors.store.records import Account, Document, Entity, Kind, Posting
from tests.sources.files.journals import HEADER, SALE, january, leg, row, save_csv

FIRM = Entity(Kind.ORGANIZATION, "Клён", "Клён")


def records(folder, rows, type_):
    journal = read_journal(save_csv(folder / "a.csv", rows))
    return [
        record for record in to_records(journal.entries, FIRM, journal.names_documents) if isinstance(record, type_)
    ]


def test_the_chart_falls_back_to_the_nearest_parent():
    revenue = ("item_group", "vat_rate", "item")
    assert standard_account("90.01.1") == Account("90.01.1", "Выручка", "passive", False, revenue, revenue)
    assert standard_account("62.Р").subconto == ("warehouse",)
    off_balance = [standard_account(code).off_balance for code in ("000", "01", "010", "НЕ.03", "013", "37")]
    assert off_balance == [False, False, True, True, True, False]


def test_slots_become_subconto_by_kind(tmp_path):
    sale = records(tmp_path, january(), Posting)[3]
    assert (sale.debit.counterparty, sale.debit.settlement) == ('ООО "Ясень"', sale.document)
    assert (sale.credit.item_group, sale.credit.vat_rate, sale.credit.item) == ("Сад", "22", "Лейка")
    assert {"90", "90.01", "90.01.1"} <= {account.code for account in records(tmp_path, january(), Account)}


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_order_of_slots_makes_no_difference(tmp_path, order):
    rows = january()
    for each in rows:
        for first in (HEADER.index("Субконто1 Дт"), HEADER.index("Субконто1 Кт")):
            each[first : first + 3] = [each[first + index] for index in order]
    assert records(tmp_path, rows, Posting) == records(tmp_path, january(), Posting)


def test_a_batch_is_not_a_warehouse(tmp_path):
    rows = [row("13.01.2026", leg("41.01", "Лейка", SALE, "Дальний"), leg("10.01", "Жесть", "", "Ближний"), 1)]
    (posting,) = records(tmp_path, rows, Posting)
    assert (posting.debit.warehouse, posting.debit.settlement, posting.credit.warehouse) == ("Дальний", None, "Ближний")


def test_documents_get_their_party_and_sum_from_their_own_postings(tmp_path):
    found = {each.kind: (each.counterparty, each.amount, each.vat) for each in records(tmp_path, january(), Document)}
    buyer = 'ООО "Ясень"'
    assert found == {"opening": (None, None, None), "sale": (buyer, 305061, 55011), "bank_in": (buyer, 100000, None)}


def test_a_posting_s_document_is_never_guessed(tmp_path):
    rows = [[*each[:2], "", *each[3:]] for each in january()]
    assert {posting.document for posting in records(tmp_path, rows, Posting)} == {None}
    (sale,) = records(tmp_path, rows, Document)
    assert (sale.kind, sale.number, sale.counterparty, sale.amount) == ("sale", "0000-000014", 'ООО "Ясень"', None)


def test_catalogs(tmp_path):
    rows = [*january(), row("21.01.2026", "26", leg("60.01", "Ольхин ИП ", "Основной договор"), 1)]
    entities = records(tmp_path, rows, Entity)
    assert {each.name: each.is_service for each in entities if each.kind == "item"} == {
        "Лейка": False,
        "Доставка": True,
    }
    assert [each.owner for each in entities if each.kind == "contract"] == ['ООО "Ясень"', "Ольхин ИП"]
    assert [each.form for each in entities if each.kind == "counterparty"] == ["company", "sole_trader"]
    assert [each.number for each in entities if each.kind == "bank_account"] == ["40702810000000000017"]


def test_shapes():
    assert [captions.vat_rate(each) for each in ("0%", "20/120", "Без НДС", "0.2", "Лейка")] == [
        *("0", "20/120", "none", "20", None)
    ]
    assert captions.tax_payment("Пени: доначислено / уплачено") == "penalty"
    assert captions.party_form("Ольхин Пётр Ильич") is None
    assert captions.document_caption("Договор 7 от 01.02.2026") is None
    assert captions.document_caption("Операция по ЕНС 0000-000001 от 31.01.2026 23:59:59").kind == "other"
