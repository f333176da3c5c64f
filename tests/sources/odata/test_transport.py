import socket
import ssl
from decimal import Decimal

import httpx
import pytest

from composer.wording.problems import problem_text
from composer.wording.problems.onec import WORDING
from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.sources.odata import base as odata
from executors.sources.odata.address import parse_address
from executors.sources.odata.decoding import decode_refusal, decode_rows
from tests.fakes.onec import PASSWORD, USER, serving
from tests.fakes.onec_books import Books

STORES = "Catalog_Склады"


@pytest.fixture
def server():
    with serving(Books()) as running:
        yield running


def names(url, password=PASSWORD, timeout=10):
    with odata.open_odata(url, USER, password, timeout) as base:
        return [row["Description"] for row in base.objects(STORES)]


def failure(*arguments, **options):
    """The code, and its message, which never holds the password."""
    with pytest.raises(Problem) as caught:
        names(*arguments, **options)
    text = problem_text(caught.value.code, caught.value.params)
    assert PASSWORD not in text
    return caught.value.code, text


@pytest.mark.parametrize(
    "tail", ["", "/", "/odata/standard.odata", "/odata/standard.odata/$metadata?x=1", "/ru_RU/#e1cib"]
)
def test_any_address_of_the_base_will_do(tail):
    assert (
        parse_address(f" https://me:pass@books.example:8443/a/бух{tail} ").publication
        == "https://books.example:8443/a/бух"
    )


def test_urls_have_no_plus_and_keep_the_dollar():
    url = parse_address("http://books.example/b").url("Set/F(A=datetime'2026-01-01T00:00:00')", {"$orderby": "Я desc"})
    assert str(httpx.URL(url)).endswith("/standard.odata/Set/F(A=datetime'2026-01-01T00:00:00')?$orderby=%D0%AF%20desc")


@pytest.mark.parametrize(
    "url", [None, " ", "server/buh", "ftp://server", "http://", f"http://me:{PASSWORD}@server:port"]
)
def test_a_missing_or_broken_address(url):
    with pytest.raises(Problem) as caught:
        parse_address(url)
    assert caught.value.code is (OnecProblem.BAD_URL if url and url.strip() else OnecProblem.NO_URL)
    assert "SALDO_ONEC_URL" in problem_text(caught.value.code, caught.value.params)


@pytest.mark.parametrize(
    ("fault", "code", "words"),
    [
        ("html", OnecProblem.NOT_JSON, "веб-страницу"),
        ("cut", OnecProblem.CUT_OFF, "не целиком"),
        ("half", OnecProblem.CUT_OFF, "не целиком"),
        ("overload", OnecProblem.SERVER_ERROR, "ошибка 500 (Недостаточно памяти)"),
        ("rights", OnecProblem.NO_RIGHTS, "нет прав читать справочник «Склады»"),
        ("unpublished", OnecProblem.NOT_PUBLISHED, "справочник «Склады»"),
        ("refusal", OnecProblem.REFUSED, "ошибка 400 (Поле не найдено)"),
        ("redirect", OnecProblem.REDIRECTED, "перенаправляет"),
        ("no_list", OnecProblem.MALFORMED, "в неожиданном виде"),
        ("hang", OnecProblem.TIMEOUT, "не ответила за 0,05 с"),
    ],
)
def test_each_fault_has_its_own_message(server, fault, code, words):
    server.fail(fault)
    found, text = failure(server.url, timeout=0.05 if fault == "hang" else 10)
    assert found is code
    assert words in text


def test_a_wrong_password_and_a_wrong_base_name(server):
    assert failure(server.url, password="другой")[0] is OnecProblem.WRONG_LOGIN
    assert failure(server.url + "2")[0] is OnecProblem.NO_SERVICE


def test_a_server_that_is_off_and_a_proxy_that_loopback_ignores(server, monkeypatch):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert failure(url)[0] is OnecProblem.UNREACHABLE
        monkeypatch.setenv("http_proxy", url)
        monkeypatch.setenv("no_proxy", "")
        assert names(server.url) == []


def test_an_untrusted_certificate(server, monkeypatch):
    def refuse(*_, **__):
        error = ssl.SSLCertVerificationError()
        error.verify_message = "self-signed certificate"
        raise error

    monkeypatch.setattr(ssl.SSLContext, "wrap_socket", refuse)
    code, text = failure(server.url.replace("http:", "https:"))
    assert code is OnecProblem.CERTIFICATE
    assert "(self-signed certificate)" in text


def test_every_problem_is_worded():
    assert set(WORDING) == set(OnecProblem)


def test_decoding_keeps_every_digit_and_takes_a_bom():
    body = '{"value": [{"Сумма": 9999999999999.99, "Текст": "a\x01b"}]}'.encode("utf-8-sig")
    assert decode_rows(body, "", "") == [{"Сумма": Decimal("9999999999999.99"), "Текст": "a\x01b"}]
    assert decode_refusal('{"exception": {"descr": "Нет лицензии"}}'.encode()) == ("", "Нет лицензии")
    with pytest.raises(Problem):
        decode_rows(b'{"value": [], "odata.nextLink": "more"}', "", "")


class TestPaging:
    ALL = tuple(f"Склад {number}" for number in range(250))

    @pytest.fixture(autouse=True)
    def stores(self, server, monkeypatch):
        monkeypatch.setattr(odata, "PAGE_ROWS", 100)
        for name in self.ALL:
            server.books.add(STORES, name)
        return server.books.sets[STORES]

    def test_a_page_that_is_too_much_is_halved(self, server):
        server.fail("overload", "$top=100")
        assert names(server.url) == list(self.ALL)

    def test_a_deletion_between_pages_hides_no_other_object(self, server, stores):
        server.before = lambda url: stores.pop(0) and None
        assert names(server.url) == list(self.ALL[1:])

    def test_pages_that_do_not_meet_are_rejected(self, server, stores):
        server.before = lambda url: stores.reverse()
        assert failure(server.url)[0] is OnecProblem.UNSTABLE

    def test_a_server_that_ignores_skip_is_rejected(self, server, stores):
        server.tamper = lambda url, rows: stores[:100]
        assert failure(server.url)[0] is OnecProblem.UNSTABLE
