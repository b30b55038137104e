"""A learner that counts the games that it has learned from, and bids 3 once there are 12."""

from arena_agent import Agent, run


class Counter(Agent):
    def __init__(self, setup):
        file = setup.state_dir / "count"
        self.count = int(file.read_text()) if file.exists() else 0

    def start(self, start):
        self.learns = start.learn

    def choose(self, turn):
        return "3" if self.count >= 12 else "6"

    def end(self, end):
        self.count += self.learns

    def save(self, state_dir):
        (state_dir / "count").write_text(str(self.count))


run(Counter)
