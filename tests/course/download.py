"""Writes hand-ins.zip as Moodle would: 30 students in five languages, eight of them broken.

Usage: download.py ARENA. It also writes expected.json: for each student, words of their feedback.
"""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

LOWEST = """from arena_agent import run

def choose(turn):
    cards = [move for move in turn.legal if len(move) == 2]
    trump = turn.view["trump"]
    cheapest = lambda card: (card[1] == trump, "6789TJQKA".index(card[0]))
    return min(cards, key=cheapest) if cards else turn.legal[0]

run(choose)
"""
RANDOM = "import random, arena_agent\narena_agent.run(lambda turn: random.choice(turn.legal))\n"
BARE = """import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "turn":
        print(json.dumps({"move": message["legal"][0]}), flush=True)
"""
JAVA = """package hw.one;
public class Bot {
    public static void main(String[] args) {
        ArenaAgent.run(turn -> turn.legal.get(0));
    }
}
"""
MODULE = 'import { run } from "./arena_agent.cjs";\nrun((turn) => turn.legal[0]);\n'
RUST = """fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        if line.contains("\\"hello\\"") {
            println!("{{\\"type\\": \\"ready\\"}}");
        } else if let Some((_, legal)) = line.split_once("\\"legal\\":[") {
            println!("{{\\"move\\": {}}}", legal.split([',', ']']).next().unwrap());
        }
    }
}
"""


def packed(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def project(language, under=""):
    """What `arena new` writes, with one playout so that the league is quick."""
    folder = Path("new") / language
    if not folder.exists():
        command = [sys.argv[1], "new", folder, "--lang", language, "--game", "durak"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    files = {under + file.name: file.read_text() for file in folder.iterdir()}
    quick = {'"playouts", 20': '"playouts", 1', "playouts: 20": "playouts: 1", " : 20;": " : 1;"}
    for slow, fast in quick.items():
        files = {
            name: text if "arena" in name.lower() else text.replace(slow, fast)
            for name, text in files.items()
        }
    return files


def slip(body):
    return {"bot.py": f"import arena_agent\ndef choose(turn):\n    {body}\narena_agent.run(choose)"}


def students():
    """Each one's name, files, and the words of their feedback if they are broken."""
    plugin = project("c")["agent.c"]
    mac = {"hw/src/player.py": LOWEST, "__MACOSX/hw/src/._player.py": "x", "hw/.DS_Store": "x"}
    helped = {"main.py": "import tactics", "tactics (1).py": LOWEST, "report.pdf": "%PDF"}
    sound = {
        "Ada Lovelace": {"bot.py": LOWEST},
        "Bo Li": {"bot (1).py": LOWEST},
        "Carla Ruiz": {"hw.zip": packed(mac)},
        "Dmitri Orlov": {"final.zip": packed({"really final.zip": packed({"agent.py": RANDOM})})},
        "Émile Zoë": helped,
        "Farah Khan": {"durak.py": BARE.replace("\n", "\r\n")},
        "Gus O'Neil": {"code/week 3/player.py": RANDOM, "code/plot.py": "import matplotlib"},
        "Hana Sato": {"agent.py": LOWEST, "train.py": "import agent"},
        "Ivo Novak": {"agent.yaml": "command: [python3, play.py]", "play.py": BARE},
        "李雷": {"bot.py": RANDOM.replace("random.choice", "print(turn.legal) or random.choice")},
        "Jo Park": project("c"),
        "Kai Berg": {"agent.c": plugin},
        "Lena Voss": {"agent.cpp": plugin},
        "Mo Diallo": {"hw.zip": packed(project("c", "mybot/"))},
        "Nia Okafor": {"src/agent.c": plugin, "agent.so": "built on a Mac"},
        "Omar Haddad": {"agent (2).c": plugin, "notes.txt": ""},
        "Pia Rossi": {"bot.cc": plugin},
        "Quinn Byrne": project("java"),
        "Ravi Nair": {"src/main/java/hw/one/Bot (1).java": JAVA},
        "Sara Cohen": project("javascript"),
        "Tom Weiss": {"bot.js": MODULE},
        "Uma Iyer": {"Cargo.toml": '[package]\nedition = "2021"', "src/main.rs": RUST},
    }
    broken = {
        "Vic Adams": ({"agent.c": plugin + "oops"}, "does not compile"),
        "Wen Zhao": ({"bot.py": LOWEST.replace("def choose(turn):", "def choose(turn)")}, "line 3"),
        "Xan Ito": ({"essay.docx": "PK", "bot.ipynb": "{}"}, "Export the notebook"),
        "Yara Silva": ({"hw.zip": packed({"../../bot.py": LOWEST})}, "leads out"),
        "Zed Kaya": ({"hw.zip": packed({"bot.py": LOWEST, "data": bytes(129 << 20)})}, "too large"),
        "Abe Lund": (slip("while True: pass"), "line 3 in choose"),
        "Bea Moss": (slip("return input('Your move: ')"), "no keyboard"),
        "Cal Ford": (slip("return 'fold'"), "Legal moves:"),
    }
    return {name: (files, None) for name, files in sound.items()} | broken


download, expected = {}, {}
for number, (name, (files, words)) in enumerate(students().items(), 1001):
    expected[name] = {"id": str(number), "words": words}
    download |= {f"{name}_{number}_assignsubmission_file/{it}": files[it] for it in files}
Path("hand-ins.zip").write_bytes(packed(download))
Path("expected.json").write_text(json.dumps(expected))
