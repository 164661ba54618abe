"""A server on loopback that stands in for upstream."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers.get("X-Auth-Token")))
        if status := next(
            (status for part, status in self.server.refusals.items() if part in self.path), None
        ):
            self.send_error(status)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 32


@contextmanager
def serving(folder, monkeypatch):
    """Downloads come from `folder`. A path that holds a key of `refusals` is answered with that status."""
    with Server(("127.0.0.1", 0), lambda *given: Handler(*given, directory=folder)) as server:
        server.folder = folder
        server.requests = []
        server.refusals = {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("POOLCAST_HISTORY_URL", server.url)
        monkeypatch.setenv("POOLCAST_FOOTBALL_DATA_URL", f"{server.url}/v4")
        monkeypatch.delenv("POOLCAST_FOOTBALL_DATA_KEY", raising=False)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
