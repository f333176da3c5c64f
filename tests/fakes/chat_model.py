"""A fake OpenAI-compatible server on loopback that gives prepared answers in turn."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

SILENCE = object()


class FakeModel(ThreadingHTTPServer):
    """An answer is the model's text, a status with a raw body, or SILENCE."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.requests, self.closing = [], [], Event()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "key": self.headers["Authorization"], **body})
        answer = self.server.answers.pop(0)
        if answer is SILENCE:
            self.server.closing.wait()
            return
        if isinstance(answer, str):
            answer = 200, json.dumps({"choices": [{"message": {"role": "assistant", "content": answer}}]})
        self.send_response(answer[0])
        self.end_headers()
        self.wfile.write(answer[1].encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving_model():
    with FakeModel() as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
