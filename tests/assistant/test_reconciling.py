from assistant.contracts import Request
from assistant.service import Assistant
from assistant.settings import load_settings
from tests.ledger import FIRM
from tests.reconcile.papers import act_rows, balance_rows, saved
from tests.reconcile.test_answer import ACT, BALANCE, ledger


def test_a_file_is_a_turn_whose_differences_open(home, tmp_path):
    home.mkdir(exist_ok=True)
    books = ledger()
    books.post("2026-01-10", "51", "80", 5, organization="Вторая ООО")
    books.load(home).dispose()
    moved = [*BALANCE[:3], ("№ 1", 500, 2000, 1250), ("№ 3", 100, 0, 0), *BALANCE[4:]]
    with Assistant(load_settings()) as assistant:

        def dropped(rows, pinned=None):
            request = Request(message="Сверить файл", session_id="one", business_context=pinned)
            return assistant.reconcile(saved(tmp_path / "файл.csv", rows), request)

        def opened(response):
            return assistant.answer(Request(query=response.blocks[0].table.opens[0].query)).assistant_reply

        act = dropped(act_rows(-600, ACT[1:]), pinned="Вторая ООО")
        assert (act.reply_type, act.blocks[0].figure.value) == ("factual", "2000.00")
        assert "0000-000015" in opened(act)
        assert dropped(balance_rows(moved)[1:]).reply_type == "clarification"
        assert "1\u00a0350,00" in opened(dropped(balance_rows(moved)[1:], pinned=FIRM))
        assert len(assistant.desk().history("one").turns) == 3
