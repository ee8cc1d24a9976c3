"""The simulated camera as a phone's camera app serves it: MJPEG over HTTP, on loopback."""

import threading
import time
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from adrenatray.vision.markup import jpeg
from adrenatray.vision.simulated import SimulatedCamera


class PhoneApp:
    def __init__(self, fps=15, password=None, **size):
        self.camera, self.up, self.began = SimulatedCamera(5, **size), True, time.monotonic()
        app = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                if self.path != "/video":
                    self.send_error(404)
                    return
                wanted = f"Basic {b64encode(f'me:{password}'.encode()).decode()}"
                if password and self.headers["authorization"] != wanted:
                    self.send_response(401)
                    self.send_header("www-authenticate", 'Basic realm="camera"')
                    self.send_header("content-length", "0")
                    self.end_headers()
                    return
                self.send_response(200 if app.up else 503)
                self.send_header("content-type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                while app.up:
                    now = time.monotonic()
                    data = jpeg(app.camera.frame(now - app.began))
                    try:
                        self.wfile.write(
                            b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(data)
                            + data
                            + b"\r\n"
                        )
                    except OSError:
                        return
                    time.sleep(max(now + 1 / fps - time.monotonic(), 0))

            def log_message(self, *args):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://me:hunter2@127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self.up = False
        self._server.shutdown()
        self._server.server_close()
