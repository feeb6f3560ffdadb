"""The HTTP server under the stand-ins for outside services."""

import socket
import threading
from http.server import ThreadingHTTPServer


class BackgroundServer(ThreadingHTTPServer):
    """Serves from a thread that sleeps until a connection comes, where `serve_forever` would poll."""

    request_queue_size = 256

    def __init__(self, address, handler):
        super().__init__(address, handler)
        self._is_open = True
        self._accepting = threading.Thread(target=self._accept, daemon=True)

    def start(self):
        self._accepting.start()

    def _accept(self):
        while self._is_open:
            self.handle_request()

    def close(self):
        if self._is_open:
            self._is_open = False
            socket.create_connection(self.server_address).close()
            self._accepting.join()
            self.server_close()
