"""Hands the page to a browser from memory, since a file would leave corpus text on the disk."""

import atexit
import secrets
import socketserver
import sys
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler

_PATIENCE = 20  # seconds for which a script that has ended waits for its browser


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True


def show(page: bytes) -> str:
    """Serves the page to this machine alone, at an address that cannot be guessed, until Python exits."""
    path, fetched = f"/{secrets.token_urlsafe()}", threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path != path:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(page)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(page)
            fetched.set()

        def log_message(self, format: str, *args: object) -> None:
            pass

    server = _Server(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, name="nerprobe page", daemon=True).start()
    address = f"http://127.0.0.1:{server.server_address[1]}{path}"
    if webbrowser.open(address):
        atexit.register(fetched.wait, _PATIENCE)
    else:
        advice = "On a remote machine, use save_page() and download the file."
        print(f"No browser was found. The page is at {address} while Python runs. {advice}", file=sys.stderr)
    return address
