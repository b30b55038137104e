"""Plays any game by asking a language model, through a service with `/chat/completions`."""

import json
import os
import random
import time
import urllib.error
import urllib.request
from typing import Any

from arena_agent import Agent, Setup, Turn, run

INSTRUCTION = "Play to win. End your answer with a line that holds only your move."
# The prices are for a million tokens.
SETTINGS = {"model": "", "temperature": 1.0, "input_price": 0.0, "output_price": 0.0}
MAX_TRIES = 6


class Model(Agent):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        # These two come from the shell, since the tournament file is stored with the results.
        self.url, self.key = os.environ.get("MODEL_URL", ""), os.environ.get("MODEL_API_KEY")
        if not self.url.startswith(("http://", "https://")):
            raise ValueError("set MODEL_URL to the service's address, up to /chat/completions")

    def choose(self, turn: Turn) -> str:
        words, params = turn.describe(), self.setup.params
        messages = [
            {"role": "system", "content": f"{words.rules}\n\n{INSTRUCTION}"},
            {"role": "user", "content": words.position},
        ]
        for answer in turn.rejected:
            messages.append({"role": "assistant", "content": answer.move or "(nothing)"})
            messages.append({"role": "user", "content": f"{answer.reason}. Choose a legal move."})
        request = {name: params[name] for name in ("model", "temperature")}
        reply = self.post({**request, "messages": messages})

        counts = reply.get("usage") or {}
        read, written = counts.get("prompt_tokens", 0), counts.get("completion_tokens", 0)
        turn.usage["tokens"] = read + written
        turn.usage["cost"] = (read * params["input_price"] + written * params["output_price"]) / 1e6
        turn.explanation = text = reply["choices"][0]["message"].get("content") or ""
        return move_in(text, turn.legal)

    def post(self, body: dict[str, Any]) -> Any:
        """Waits out a busy service. The move's clock bounds the whole wait."""
        url, headers = (
            self.url.rstrip("/") + "/chat/completions",
            {"Content-Type": "application/json"},
        )
        request = urllib.request.Request(url, json.dumps(body).encode(), headers)
        if self.key:
            request.add_unredirected_header("Authorization", f"Bearer {self.key}")
        for tries in range(1, MAX_TRIES + 1):
            pause = 2.0**tries * random.uniform(0.25, 0.5)
            try:
                with urllib.request.urlopen(request) as response:
                    return json.load(response)
            except urllib.error.HTTPError as error:
                if tries == MAX_TRIES or (error.code != 429 and error.code < 500):
                    raise
                asked = error.headers.get("Retry-After", "")
                pause = int(asked) if asked.isdecimal() else pause
            except OSError:
                if tries == MAX_TRIES:
                    raise
            time.sleep(pause)


def move_in(text: str, legal: list[str]) -> str:
    """The last line without its decoration. If that is no move, the arena says why and asks again."""
    line = text.strip().rpartition("\n")[2]
    bare = line.rpartition(":")[2].strip(" *`'\".")
    known = {move.lower(): move for move in legal}
    return line if line in legal else known.get(bare.lower(), bare)


if __name__ == "__main__":
    run(Model, settings=SETTINGS)
