"""A fake of 1C's standard OData on loopback, with the dialects and faults that real servers are reported to have.

lenient obeys every option on postings; no-paging refuses `$skip` and ignores `$filter`; no-filter refuses `$filter`.
None of them orders postings.
"""

import json
import re
from base64 import b64encode
from collections import Counter
from contextlib import contextmanager, suppress
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import unquote

from tests.fakes.onec_books import EMPTY, guid

DIALECTS = ("lenient", "no-paging", "no-filter")
USER, PASSWORD = "Аудитор", "тайна"
LEDGER = "AccountingRegister_Хозрасчетный"
_ROOT = "/books/odata/standard.odata/"
_REFUSED_ON_POSTINGS = {"no-paging": ("$skip", 400), "no-filter": ("$filter", 500)}


def error(status, code, text):
    body = {"odata.error": {"code": str(code), "message": {"lang": "ru", "value": text}}}
    return status, json.dumps(body, ensure_ascii=False).encode("utf-8-sig")


_CANNED = {
    "html": (200, "<html>Идёт обновление</html>".encode()),
    "overload": error(500, -1, "Недостаточно памяти"),
    "rights": error(401, 20, "Доступ запрещен"),
    "unpublished": error(404, 8, "Тип не найден"),
    "refusal": error(400, 6, "Поле не найдено"),
    "redirect": (302, b""),
    "no_list": (200, b'{"status": "ok"}'),
}


class FakeOnec(ThreadingHTTPServer):
    """`before(url)` may change the books or name a fault; `tamper(url, rows)` may change an answer."""

    def __init__(self, books, dialect):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.books, self.dialect, self.without = books, dialect, set()
        self.url = f"http://127.0.0.1:{self.server_port}/books"
        self.requests, self.bytes_sent, self.closing = [], 0, Event()
        self.before, self.tamper = lambda url: None, lambda url, rows: rows

    def fail(self, fault, match="", times=10**6):
        """`fault` is one of the canned ones, "hang", "cut" (short of its length) or "half" (of honest length)."""
        left = iter(range(times))
        self.before = lambda url: fault if match in url and next(left, None) is not None else None

    def answer(self, target):
        path, _, query = target.partition("?")
        options = {name: unquote(value) for name, _, value in (item.partition("=") for item in query.split("&"))}
        if not path.startswith(_ROOT):
            return 404, b"<html>Not Found</html>"
        if options.get("$format") != "json" or "+" in query:
            return error(400, 14, "Параметры не разобраны")
        name, _, table = unquote(path.removeprefix(_ROOT)).partition("/")
        name, _, key = name.removesuffix("')").partition("(guid'")
        published = {*self.books.sets, LEDGER} - self.without
        if name and name not in published:
            return _CANNED["unpublished"]
        if key:
            found = [row for row in self.books.sets[name] if row["Ref_Key"] == key]
            return (
                (200, json.dumps(found[0], default=float).encode()) if found else error(404, 9, "Экземпляр не найден")
            )
        refused, status = _REFUSED_ON_POSTINGS.get(self.dialect, (None, None))
        if table.startswith("Records") and refused in options:
            return error(status, -1, "Операция не разрешена")
        if table:
            rows = self._ledger(table, "ExtDimension" in options.get("$select", ""))
        else:
            rows = self.books.sets[name] if name else [{"name": found, "url": found} for found in sorted(published)]
        rows = rows[int(options.get("$skip", 0)) :][: int(options.get("$top", len(rows)))]
        if (select := options.get("$select")) == "**":
            rows = [{field: value for field, value in row.items() if not isinstance(value, list)} for row in rows]
        elif select:
            rows = [{field: row[field] for field in select.split(",")} for row in rows]
        text = json.dumps({"value": self.tamper(unquote(target), rows)}, ensure_ascii=False, default=float)
        for hidden in self.without:
            text = text.replace(f'"StandardODATA.{hidden}"', f'"UnavailableEntities.UnavailableEntity_{guid(hidden)}"')
        return 200, text.encode()

    def _ledger(self, table, by_subconto):
        start, end = period(table)
        rows = [row for row in reversed(self.books.postings) if start <= row["Period"] <= end]
        if table.startswith("Records"):
            return rows
        sums = Counter()
        for row in rows:
            for side in ("Dr", "Cr"):
                if row["Active"] and (account := row[f"Account{side}_Key"]) != EMPTY:
                    slots = (row.get(f"ExtDimension{side}{slot}") if by_subconto else None for slot in "12")
                    sums[account, row["Организация_Key"], *slots, side] += Decimal(str(row["Сумма"]))
        return [
            dict(zip(("Account_Key", "Организация_Key", "ExtDimension1", "ExtDimension2"), key, strict=True))
            | {f"СуммаTurnover{side}": sums[*key, side] for side in ("Dr", "Cr")}
            for key in {key[:-1] for key, amount in sums.items() if amount}
        ]


def period(url):
    bounds = dict(re.findall(r"(\w+)Period=datetime'(\d{4}-[^']+)'", url))
    return bounds.get("Start", ""), bounds.get("End", "9")


class _Handler(BaseHTTPRequestHandler):
    """Has no method but GET, so any other is answered 501. It keeps a connection open, as IIS and Apache do."""

    protocol_version, disable_nagle_algorithm, wbufsize = "HTTP/1.1", True, -1

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        self.close_connection = self.server.closing.is_set()
        if self.close_connection:
            return
        self.server.requests.append(unquote(self.path))
        fault = self.server.before(unquote(self.path))
        self.close_connection = fault in ("hang", "cut")
        if fault == "hang":
            self.server.closing.wait(10)
            return
        if self.headers["Authorization"] != "Basic " + b64encode(f"{USER}:{PASSWORD}".encode()).decode():
            status, body = 401, b"<html>Unauthorized</html>"
        else:
            status, body = _CANNED.get(fault) or self.server.answer(self.path)
        sent = body[: len(body) // 2] if fault in ("cut", "half") else body
        self.server.bytes_sent += len(sent)
        self.send_response(status)
        self.send_header("Content-Length", str(len(body if fault == "cut" else sent)))
        if fault == "redirect":
            self.send_header("Location", "/login?ticket=1")
        self.end_headers()
        self.wfile.write(sent)

    def log_message(self, *_):
        pass


@contextmanager
def serving(books, dialect="lenient"):
    with FakeOnec(books, dialect) as server:
        thread = Thread(target=server.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
            thread.join()
