"""What the fakes share."""

import json
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DROP = object()
"""As a reply: close the connection without answering."""


@dataclass
class Reply:
    status: int = 200
    body: bytes | str | dict = b""
    headers: dict = field(default_factory=dict)


class FakeServer:
    def __init__(self):
        self.script = []
        """Replies to give first. None lets a request through; a function alters its reply."""
        self.lock = threading.Lock()
        fake = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                with suppress(OSError):
                    self.send(fake._reply(self, body))

            do_GET = do_POST  # noqa: N815

            def send(self, reply):
                if reply is DROP:
                    self.connection.shutdown(socket.SHUT_RDWR)
                    self.close_connection = True
                    return
                body = json.dumps(reply.body) if isinstance(reply.body, dict) else reply.body
                body = body.encode() if isinstance(body, str) else body
                self.send_response(reply.status)
                for name, value in {"Content-Length": len(body), **reply.headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 256

            def handle_error(self, *_):
                """A killed client resets its connections."""

        self._server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def _reply(self, request, body):
        with self.lock:
            scripted = self.script.pop(0) if self.script else None
        if scripted is None or callable(scripted):
            reply = self.answer(request, body)
            return scripted(reply) if scripted else reply
        return scripted

    def answer(self, request, body):
        raise NotImplementedError
