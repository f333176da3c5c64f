from assistant.service import Assistant
from assistant.settings import load_settings
from composer.wording.documents.sought import KINDS
from executors.contracts import Options
from executors.documents.card import document_card
from executors.store.reader import reading
from executors.store.records import Detail, DocumentKind, SourceKind
from normalizer.contracts import Query
from tests.documents.asking import ask, kinds, named, query
from tests.ledger import TODAY, Ledger, id_of, side


def entry(reader, kind, name):
    return Query(what="object", filters=[named(kind, id_of(reader, kind, name))])


def test_a_card_has_the_header_the_lines_the_postings_and_what_is_related(assistant):
    response = ask(assistant, query(amount="1220"))
    text, (head, postings) = response.assistant_reply, response.blocks
    assert response.reply_type == "factual"
    assert response.debug.routes[0].route == "live_mcp_drilldown"
    assert text.startswith("Продажа 0000-000007 от 10.03.2026, контрагент Клён — 1 220,00 ₽ (без НДС 1 000,00 ₽")
    assert "Оплата 0000-000002 от 01.04.2026, 500,00 ₽ (оплата или зачёт)" in text
    assert "по загруженной копии учёта: 1С не подключена" in text
    assert (head.figure.value, postings.figure) == ("1220.00", None)
    assert head.table.rows == [["Доска", "3", "м", "333.33", "1000.00", "22%", "220.00", "1220.00"]]
    assert postings.table.rows[0] == ["62.01", "Клён; Поставка", "90.01.1", "Доска", "3", "1220.00"]


def test_the_document_is_referred_to_before_its_counterparty(reader):
    raw = document_card(query(amount="1220"), reader, Options(TODAY, page_rows=1))
    assert [row.dimension for item in raw.items for row in item.refers_to()] == ["document", "counterparty"]
    assert (len(raw.summary.postings), raw.summary.total_postings, len(raw.summary.entries)) == (1, 2, 2)


def test_an_unposted_document_says_so_at_once(assistant):
    lead, *rest = ask(assistant, query(number="9")).assistant_reply.splitlines()
    assert lead.endswith("не проведён.")
    assert "Проводок у документа нет." in rest


def test_choices_can_be_told_apart_and_each_opens_its_document(assistant):
    response = ask(assistant, query(kinds("sale"), number="7"))
    assert (response.reply_type, response.blocks) == ("clarification", [])
    label = response.choices[0].label.replace("\u00a0", " ")
    assert label == "Продажа ЗП00-000007 от 01.05.2026, Ясень, 9 000,00 ₽, организация Запас ООО"
    sums = [ask(assistant, choice.query).blocks[0].figure.value for choice in response.choices]
    assert sums == ["9000.00", "1220.00", "300.00"]


def test_cards_of_catalog_entries(assistant, reader):
    party = ask(assistant, entry(reader, "counterparty", "Клён"))
    assert "ИНН 5403000000, КПП 540301001" in party.assistant_reply
    assert party.blocks[0].table.rows == [["Поставка", "0"]]
    assert (
        "контрагент Клён, срок оплаты 0 дней" in ask(assistant, entry(reader, "contract", "Поставка")).assistant_reply
    )
    assert "единица измерения — м" in ask(assistant, entry(reader, "item", "Доска")).assistant_reply


def test_a_journal_shows_what_it_has_and_says_what_it_lacks(home):
    books = Ledger(details=[Detail.DOCUMENTS])
    sale = books.document("sale", "2026-03-10", amount=700, number="1", counterparty="Клён")
    books.post("2026-03-10", side("62.01", counterparty="Клён"), "90.01.1", 700, sale, text="Продажа досок")
    earlier = books.document("sale", "2024-03-10", number="2", counterparty="Клён")
    books.post("2026-03-11", "51", side("62.01", counterparty="Клён", settlement=earlier), 50)
    home.mkdir()
    engine = books.load(home, kind=SourceKind.JOURNAL)
    with Assistant(load_settings()) as assistant, reading(engine) as reader:
        whole, mentioned = ask(assistant, query(words="доски")), ask(assistant, query(number="2"))
        lacking = [ask(assistant, each) for each in (entry(reader, "counterparty", "Клён"), query(kinds("invoice")))]
    engine.dispose()
    assert (whole.reply_type, whole.blocks[0].figure.value, whole.blocks[0].link) == ("factual", "700.00", None)
    assert "строки документа" in whole.assistant_reply
    assert "роведён" not in whole.assistant_reply
    assert (mentioned.reply_type, mentioned.blocks[0].figure) == ("partial", None)
    assert "Дт 51 Кт 62.01 — 50,00 ₽" in mentioned.assistant_reply
    assert all(each.reply_type == "empty" and "нет данных" in each.assistant_reply for each in lacking)


def test_postings_stand_in_where_a_journal_names_no_documents(home):
    books = Ledger(details=[])
    for day, party, amount in (
        ("03-01", "Клён", 70),
        ("04-01", "Клён", 20),
        ("04-01", "Клён", 5),
        ("05-01", "Ива", 70),
    ):
        books.post(f"2026-{day}", side("60.01", counterparty=party), "51", amount)
    home.mkdir()
    engine = books.load(home, kind=SourceKind.JOURNAL)
    with Assistant(load_settings()) as assistant, reading(engine) as reader:
        party = named("counterparty", id_of(reader, "counterparty", "Клён"))
        last = ask(assistant, query(kinds("bank_out"), party, order="latest"))
        by_sum, split = ask(assistant, query(party, amount="70")), ask(assistant, query(amount="25"))
    engine.dispose()
    assert (last.reply_type, [row[-1] for row in last.blocks[0].table.rows]) == ("partial", ["20.00", "5.00"])
    assert by_sum.assistant_reply.splitlines()[:2] == [
        "Проводки на эту сумму: 1.",
        "01.03.2026: Дт 60.01 (Клён) Кт 51 — 70,00 ₽.",
    ]
    assert "нет данных" in split.assistant_reply


def test_every_kind_has_its_name():
    assert set(KINDS) == set(DocumentKind)
