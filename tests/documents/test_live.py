import shutil
from contextlib import ExitStack

import pytest
from sqlalchemy import select

from assistant.onec import connect
from assistant.service import Assistant
from assistant.settings import Settings
from executors.contracts import Options
from executors.documents.live import reread
from executors.problems.documents import DocumentProblem
from executors.sources.live import Live
from executors.store.database import open_books
from executors.store.reader import Access, reading
from normalizer.contracts import Query
from tests.documents.asking import ask, kinds, named, query
from tests.fakes.onec import DIALECTS, PASSWORD, USER, serving
from tests.fakes.onec_books import FIRM, Books, trading_books
from tests.ledger import TODAY, copy_books, id_of

SALES = "Document_РеализацияТоваровУслуг"
SALE = query(kinds("sale"), number="1")


@pytest.fixture
def onec():
    with serving(trading_books()) as server:
        yield server


@pytest.fixture
def settings(synced, onec, home):
    shutil.copytree(synced, home)
    copy_books(synced, home)
    return Settings(onec_url=onec.url, onec_user=USER, onec_password=PASSWORD, live_seconds=30)


@pytest.fixture
def connected(settings):
    with Assistant(settings) as assistant:
        yield assistant


@pytest.fixture
def copy(settings):
    engine = open_books(settings.books_url())
    with reading(engine) as reader:
        yield reader
    engine.dispose()


@pytest.mark.parametrize("dialect", DIALECTS)
def test_an_unchanged_document_is_confirmed_and_linked(connected, onec, dialect):
    onec.dialect = dialect
    response = ask(connected, SALE)
    assert "Прочитано в 1С только что, с копией совпадает." in response.assistant_reply
    first, second, third, *last = onec.books.sets[SALES][0]["Ref_Key"].split("-")
    link = response.blocks[0].link
    assert link.path == f"e1cib/data/Документ.РеализацияТоваровУслуг?ref={''.join(last)}{third}{second}{first}"
    assert "/books/#e1cib/data/" in link.url


def test_a_changed_document_is_shown_as_1c_has_it(connected, onec):
    buyer = onec.books.add("Catalog_Контрагенты", "Рябина ООО")
    onec.books.sets[SALES][0] |= {"СуммаДокумента": 2440, "Контрагент_Key": buyer[0]}
    onec.books.postings[1]["Сумма"] = 2440
    response = ask(connected, SALE)
    assert (response.reply_type, response.blocks[0].figure.value) == ("factual", "2440.00")
    for said in (
        "в 1С 2 440,00 ₽, в копии 1 220,00 ₽",
        "в 1С «Рябина ООО», в копии «Ольха ООО»",
        "изменились проводки",
    ):
        assert said in response.assistant_reply


def test_a_sum_in_a_currency_is_not_taken_for_roubles(connected, onec):
    onec.books.sets[SALES][0]["ВалютаДокумента_Key"] = onec.books.add("Catalog_Валюты", "CNY", Code="156")[0]
    assert ask(connected, SALE).blocks[0].figure is None


def test_a_deleted_document_is_said_to_be_so_unless_the_base_is_another(connected, onec):
    onec.books.sets[SALES].clear()
    response = ask(connected, SALE)
    assert (response.reply_type, response.blocks) == ("empty", [])
    assert "удалён из 1С" in response.assistant_reply
    onec.books = Books("Чужая ООО")
    assert "другая база 1С" in ask(connected, SALE).assistant_reply


def test_a_document_moved_to_a_closed_organisation_is_not_shown(connected, onec, copy):
    onec.books.sets[SALES][0]["Организация_Key"] = onec.books.add("Catalog_Организации", "Закрытая ООО")[0]
    response = ask(connected, SALE, Access(frozenset({id_of(copy, "organization", FIRM)})))
    assert (response.reply_type, response.blocks) == ("empty", [])
    assert "Закрытая" not in response.model_dump_json()


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("hang", "не ответила вовремя"),
        ("rights", "отказала в доступе"),
        ("html", "не удалось"),
        ("no_list", "не удалось"),
    ],
)
def test_a_failing_1c_leaves_a_whole_answer_from_the_copy(settings, onec, fault, said):
    onec.fail(fault)
    with Assistant(settings.model_copy(update={"live_seconds": 0.05} if fault == "hang" else {})) as assistant:
        response = ask(assistant, SALE)
    assert (response.reply_type, response.blocks[0].figure.value) == ("factual", "1220.00")
    assert "по загруженной копии" in response.assistant_reply
    assert said in response.assistant_reply


def test_a_counterparty_is_read_in_1c(connected, onec, copy):
    onec.books.sets["Catalog_Контрагенты"][0]["ИНН"] = "5402000001"
    card = Query(what="object", filters=[named("counterparty", id_of(copy, "counterparty", "Ольха ООО"))])
    text = ask(connected, card).assistant_reply
    assert text.startswith("Контрагент Ольха ООО: ИНН 5402000001")
    assert "в копии «5402000000»" in text


def test_rereading_names_only_what_differs_and_shares_one_deadline(settings, onec, copy):
    ids = [row.id for row in copy.rows(select(copy.documents))]
    onec.books.sets[SALES][0]["DeletionMark"] = True
    with ExitStack() as closing:
        source = connect(settings, closing)
        same, changed = reread(copy, Options(TODAY, live=Live(source, 30)), ids)
        onec.fail("hang")
        hurried = Options(TODAY, live=Live(source, 0.05))
        late = reread(copy, hurried, ids) + reread(copy, hurried, ids)
    assert (same.code, same.params) == (DocumentProblem.SAME_IN_ONEC, {"count": 1})
    assert [(each.field, each.after) for each in changed.params["changes"]] == [("state", "deleted")]
    assert [notice.params for notice in late] == [{"reason": "slow", "count": 2}] * 2
    assert reread(copy, Options(TODAY), ids) == []
