"""Runs a command against a mock of a language model's service, on loopback.

    mock_model.py CROWD COMMAND...

No request is answered until CROWD of them wait at once. The mock is then busy now and then, and
first answers each position with an illegal move. `mock.json` gets what it saw.
"""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

CROWD, KEY = int(sys.argv[1]), "the mock's key"
seen = {"requests": 0, "answers": 0, "illegal": 0, "crowd": 0}
lock, is_crowded = threading.Lock(), threading.Event()


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if (self.path, self.headers["Authorization"]) != ("/v1/chat/completions", f"Bearer {KEY}"):
            return self.reply(401, {})
        with lock:
            seen["requests"] += 1
            number = seen["requests"]
            seen["crowd"] += not is_crowded.is_set()
            if number >= CROWD:
                is_crowded.set()
        is_crowded.wait(60)
        is_crowded.set()
        if number % 10 == 0:
            return self.reply(429, {})
        rules, position, *again = (message["content"] for message in body["messages"])
        assert "Three of one's marks" in rules
        assert not again or "`ten` is not one of the legal moves" in again[-1]
        move = position.rpartition("The legal moves: ")[2].split(", ")[0] if again else "ten"
        with lock:
            seen["answers"] += 1
            seen["illegal"] += not again
        choice = {"message": {"content": f"Let me see.\n\n**Move: {move}**"}}
        self.reply(
            200, {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 25}}
        )

    def reply(self, status, body):
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


ThreadingHTTPServer.request_queue_size = 128
server = ThreadingHTTPServer(("127.0.0.1", 0), Service)
threading.Thread(target=server.serve_forever, daemon=True).start()
env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
env.update(MODEL_URL=f"http://127.0.0.1:{server.server_port}/v1", MODEL_API_KEY=KEY)
status = subprocess.run(sys.argv[2:], env=env, check=False).returncode
Path("mock.json").write_text(json.dumps(seen))
sys.exit(status)
