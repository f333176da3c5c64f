"""A fake of the 1C MCP toolkit on loopback, answering Saldo's queries from the books of `onec_books`.

It recognises queries by their shape. It does not run 1C's query language, so it proves nothing about their text.
"""

import json
import re
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from tests.fakes.onec_books import EMPTY

TOKEN = "s3cret"
_SECTIONS = {"Документ": "Document", "Справочник": "Catalog"}
_COLUMNS = {"Ref": "Ссылка", "Number": "Номер", "Date": "Дата", "Posted": "Проведен", "Code": "Код"}
_COLUMNS |= {"DeletionMark": "ПометкаУдаления", "Description": "Наименование", "Owner": "Владелец"}
_HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {"tools": {}},
    "serverInfo": {"name": "fake", "version": "1"},
}


def toon(rows):
    def cell(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{cell(name)}: {cell(each)}" for name, each in value.items()) + "}"
        is_bare = isinstance(value, str) and re.fullmatch(r"_\w+|\w+-[\w-]+|[А-Я]\w+\.\w+", value)
        return value if is_bare else json.dumps(value, ensure_ascii=False)

    columns = list(dict.fromkeys(column for row in rows for column in row))
    header = f"[{len(rows)}]{{{','.join(map(cell, columns))}}}:" if rows else "[0]:"
    return "\n".join([header, *("  " + ",".join(cell(row.get(column)) for column in columns) for row in rows)])


class FakeToolkit(ThreadingHTTPServer):
    """`fault` is "hang", an HTTP status, or the text to give as every tool's result."""

    def __init__(self, books):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.books, self.format, self.fault = books, toon, None
        self.url = f"http://127.0.0.1:{self.server_port}/mcp"
        self.calls, self.sessions, self.closing = [], 0, Event()

    def result(self, call):
        self.calls.append(call)
        asked = call["arguments"]
        rows = self._rows(asked["query"], asked["params"].get("Ссылка", {}).get("УникальныйИдентификатор"))
        envelope = json.dumps({"success": True, "data": self.format(rows[: asked["limit"]])})
        return {"content": [{"type": "text", "text": self.fault or envelope}], "isError": False}

    def _rows(self, text, key):
        section, name, part = re.search(r" ИЗ (\w+)\.(\w+)(?:\.(\w+))?", text).groups()
        if part == "ДвиженияССубконто":
            own = [row for row in self.books.postings if row["Recorder"] == key and row["Active"]]
            return [self._posting(row, re.findall(r"КАК (\w\w+)", text)) for row in own]
        rows = self.books.sets[f"{_SECTIONS[section]}_{name}"]
        if key is None:
            return [{"Ref_Key": _reference(row["Ref_Key"])} for row in rows]
        found = [row for row in rows if row["Ref_Key"] == key]
        rows = [line for row in found for line in row[part]] if part else found
        return [
            {_COLUMNS.get(field, field): value for field, value in _values(row, self.books).items()} for row in rows
        ]

    def _posting(self, row, columns):
        named = {each["Ref_Key"]: each for rows in self.books.sets.values() for each in rows}
        values = _values(row, self.books) | {"Организация_Key": _reference(row["Организация_Key"])}
        values |= {kind: named[row[kind]]["PredefinedDataName"] for kind in row if kind.startswith("ExtDimensionType")}
        values |= {f"Code{side}": named.get(row[f"Account{side}_Key"], {}).get("Code", "") for side in ("Dr", "Cr")}
        return {column: values.get(column, "") for column in columns}


def _reference(key, type_="Catalog_Организации"):
    if key in ("", EMPTY):
        return None
    section, _, name = type_.rpartition("_")
    own = {"Document": "Документ", "Catalog": "Справочник", "": "Перечисление"}.get(section, "ПланСчетов")
    return {"_objectRef": True, "УникальныйИдентификатор": key, "ТипОбъекта": f"{own}Ссылка.{name}"}


def _values(row, books):
    values, types = {}, {each.get("Ref_Key"): name for name, rows in books.sets.items() for each in rows}
    for field, value in row.items():
        if field.endswith("_Key"):
            values[field[:-4]] = _reference(value, types.get(value, ""))
        elif f"{field}_Type" in row or field == "СтавкаНДС":
            values[field] = _reference(value, row.get(f"{field}_Type", "СтавкиНДС").removeprefix("StandardODATA."))
        elif not field.endswith("_Type"):
            is_moment = field in ("Date", "Period")
            values[field] = "ТаблицаЗначений" if isinstance(value, list) else f"{value}Z" if is_moment else value
    return values


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, message = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if server.fault == "hang":
            server.closing.wait(10)
        elif isinstance(server.fault, int) or self.headers["Authorization"] != f"Bearer {TOKEN}":
            self._send(server.fault or 401)
        elif message["method"] == "initialize":
            server.sessions += 1
            self._answer(message, _HELLO)
        elif not self.headers["Mcp-Session-Id"]:
            self._send(400)
        elif message["method"] == "tools/call":
            self._answer(message, server.result(message["params"]))
        else:
            self._send(202)

    def do_DELETE(self):
        self.server.sessions -= 1
        self._send(200)

    def do_GET(self):
        self._send(405)

    def _answer(self, message, result):
        data = json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}, ensure_ascii=False)
        self._send(200, f"event: message\r\ndata: {data}\r\n\r\n".encode())

    def _send(self, status, body=b""):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "text/event-stream" if body else "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Mcp-Session-Id", "one")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def toolkit_of(books):
    with FakeToolkit(books) as server:
        Thread(target=server.serve_forever, args=(0.005,)).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
