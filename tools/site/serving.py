"""The built site on loopback, for its tests and its benchmark."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tools.site import ROOT

SITE = Path(os.environ.get("PRLAB_SITE", ROOT / "build" / "site")).resolve()
SUB_PATH = "/course/"  # GitHub Pages serves a project under its name, not at the root


@contextmanager
def served(folder: Path = SITE) -> Iterator[str]:
    """Serve ``folder`` under a sub-path, and yield its address."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            self.directory = str(folder)
            inside = path.startswith(SUB_PATH)
            return super().translate_path(path.removeprefix(SUB_PATH)) if inside else ""

        def handle(self) -> None:
            with suppress(ConnectionError):  # the browser left before the file had arrived
                super().handle()

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()
