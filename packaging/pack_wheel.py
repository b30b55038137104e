"""Packs a wheel from a program that is already built: pack_wheel.py PREFIX VERSION FOLDER.

PREFIX holds the files as `packaging/build` lays them out. Nothing is compiled or downloaded.
"""

from __future__ import annotations

import base64
import hashlib
import platform
import re
import stat
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ["python/arena", "games/bridges/arena_bridge"]
# Each becomes a package, as only a package can tell type checkers that it is typed.
HELPERS = [
    "agents/sdk/python/arena_agent.py",
    "agents/sdk/python/arena_adapters.py",
    "games/sdk/python/arena_game.py",
]
METADATA = """Metadata-Version: 2.4
Name: arena
Version: {version}
Summary: A tournament arena for game-playing agents
License-Expression: MIT OR Apache-2.0
{licences}Classifier: Operating System :: POSIX :: Linux
Classifier: Typing :: Typed
Requires-Python: >=3.9
Provides-Extra: pandas
Requires-Dist: pandas; extra == "pandas"
Description-Content-Type: text/markdown

{manual}"""


def tag(program: bytes) -> str:
    """The newest glibc that the program, or a library inside it, asks for."""
    minor = max(int(found) for found in re.findall(rb"GLIBC_2\.(\d+)", program))
    return f"py3-none-manylinux_2_{minor}_{platform.machine()}"


def modules() -> dict[str, bytes]:
    files = {}
    for package in (ROOT / folder for folder in PACKAGES):
        files.update({f"{package.name}/{p.name}": p.read_bytes() for p in package.glob("*.py")})
    files.update({f"{Path(p).stem}/__init__.py": (ROOT / p).read_bytes() for p in HELPERS})
    return {**files, **{f"{Path(name).parent}/py.typed": b"" for name in files}}


def record(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def pack(prefix: Path, version: str, folder: Path) -> Path:
    program, doc = (prefix / "bin/arena").read_bytes(), prefix / "share/doc/arena"
    info, script = f"arena-{version}.dist-info", f"arena-{version}.data/scripts/arena"
    licences = sorted([*doc.glob("LICENSE-*"), doc / "THIRD-PARTY-NOTICES"])
    files = {**dict(sorted(modules().items())), script: program}
    files.update({f"{info}/licenses/{path.name}": path.read_bytes() for path in licences})
    files[f"{info}/METADATA"] = METADATA.format(
        version=version,
        licences="".join(f"License-File: {path.name}\n" for path in licences),
        manual=(ROOT / "docs/python.md").read_text(encoding="utf-8"),
    ).encode()
    about = f"Wheel-Version: 1.0\nGenerator: arena\nRoot-Is-Purelib: false\nTag: {tag(program)}\n"
    files[f"{info}/WHEEL"] = about.encode()
    records = "".join(record(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{records}{info}/RECORD,,\n".encode()

    wheel = folder / f"arena-{version}-{tag(program)}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | (0o755 if name == script else 0o644)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel


if __name__ == "__main__":
    print(pack(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])))
