import asyncio
import sys

import pytest

from assistant.service import Assistant
from assistant.settings import Settings
from executors.problems import Problem
from executors.sources.mcp.base import open_mcp
from executors.sources.mcp.client import call
from normalizer.contracts import Chain, What
from tests.documents.asking import ask, kinds, query
from tests.fakes.onec import PASSWORD, USER, serving
from tests.fakes.onec_books import Books, trading_books
from tests.fakes.toolkit import TOKEN, toolkit_of, toon
from web.cli import saldo

SALES = "Document_РеализацияТоваровУслуг"
SALE = query(kinds("sale"), number="1")
BY_MCP, BY_ODATA = "1С прочитана через MCP.", "1С прочитана через OData. Через MCP прочитать не удалось"


@pytest.fixture
def toolkit():
    with toolkit_of(trading_books()) as server:
        yield server


@pytest.fixture
def onec(toolkit):
    with serving(toolkit.books) as server:
        yield server


@pytest.fixture
def reply(synced, toolkit, onec):
    def reply(asked=SALE, **changed):
        ways = {"mcp_url": toolkit.url, "mcp_token": TOKEN, "onec_url": onec.url, "live_seconds": 30} | changed
        with Assistant(Settings(home=synced, onec_user=USER, onec_password=PASSWORD, **ways)) as assistant:
            return ask(assistant, asked).assistant_reply

    return reply


@pytest.mark.parametrize("format_", [toon, list])
def test_documents_come_through_mcp_as_they_do_through_odata(reply, toolkit, onec, format_):
    toolkit.format = format_
    for asked in (SALE, query(kinds("bank_in"), number="2")):
        said = reply(asked)
        assert "с копией совпадает" in said and BY_MCP in said
    assert onec.requests == [] and toolkit.sessions == 0
    assert {each["name"] for each in toolkit.calls} == {"execute_query"}


def test_a_change_and_a_deletion_are_seen(reply, toolkit):
    buyer = toolkit.books.add("Catalog_Контрагенты", "Рябина ООО")
    toolkit.books.sets[SALES][0] |= {"СуммаДокумента": 2440, "Контрагент_Key": buyer[0]}
    said = reply()
    assert "в 1С 2 440,00 ₽, в копии 1 220,00 ₽" in said and "в 1С «Рябина ООО»" in said and BY_MCP in said
    toolkit.books.sets[SALES].clear()
    assert "удалён из 1С" in reply()


def test_a_chain_rereads_its_documents(reply):
    said = reply(query(number="1").but(what=What.CHAIN, chain=Chain.DEAL))
    assert "Сверено с 1С" in said and BY_MCP in said


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(401, ": 1С отказала в доступе"), (504, ": 1С не ответила вовремя"), (404, "."), ('{"success": false}', ".")],
)
def test_a_failure_falls_back_to_odata(reply, toolkit, fault, cause):
    toolkit.fault = fault
    said = reply()
    assert BY_ODATA + cause in said and "с копией совпадает" in said


def test_a_hang_and_another_base_fall_back_too(reply, toolkit):
    toolkit.books = Books("Чужая ООО")
    assert "другая база 1С" in (said := reply()) and BY_ODATA in said
    toolkit.fault = "hang"
    said = reply(live_seconds=0.1, onec_url=None)
    assert "по загруженной копии учёта: 1С не ответила вовремя" in said and "прочитана" not in said


def test_postings_cut_at_the_limit_are_not_shown(reply, toolkit):
    toolkit.books.postings += [toolkit.books.postings[1]] * 1000
    said = reply(onec_url=None)
    assert "по загруженной копии учёта: ответ 1С упёрся в предел" in said and "1 220,00 ₽" in said


def test_no_other_tool_and_no_doubtful_channel(toolkit, monkeypatch):
    with pytest.raises(PermissionError):
        asyncio.run(call(None, "execute_code", {}))
    for channel in ("склад", "", "a" * 65):
        with pytest.raises(Problem, match="mcp_bad_channel"):
            open_mcp(f"{toolkit.url}?channel={channel}", "", 1)
    monkeypatch.setitem(sys.modules, "executors.sources.mcp.client", None)
    with pytest.raises(Problem, match="mcp_no_sdk"):
        open_mcp(toolkit.url, "", 1)


def test_the_doctor_tries_the_token_the_base_and_a_document(synced, toolkit, monkeypatch, capsys):
    def doctor(token):
        for name, value in (("HOME", str(synced)), ("MCP_URL", toolkit.url), ("MCP_TOKEN", token)):
            monkeypatch.setenv(f"SALDO_{name}", value)
        return saldo.run(["doctor"]), capsys.readouterr().out

    code, said = doctor(TOKEN)
    assert code == 0 and "пробный документ с проводками прочитан" in said
    code, said = doctor("other")
    assert code == 1 and "не принял токен" in said
    toolkit.books = Books("Чужая ООО")
    code, said = doctor(TOKEN)
    assert code == 1 and "не в той базе" in said
