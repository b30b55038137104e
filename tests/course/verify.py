"""Checks marks.csv, feedback/ and the class's page against expected.json."""

import csv
import json
from pathlib import Path

expected = json.loads(Path("expected.json").read_text())
with open("marks.csv", encoding="utf-8") as sheet:
    rows = {row["agent"]: row for row in csv.DictReader(sheet)}
assert rows.keys() == expected.keys(), rows.keys() ^ expected.keys()
assert len(list(Path("feedback").iterdir())) == len(expected) == 30

for name, student in expected.items():
    row, page = rows[name], Path(f"feedback/{name}_{student['id']}.html").read_text()
    assert row["id"] == student["id"], row
    assert f"Marks: {row['points']} of 35" in page, name
    if student["words"]:
        assert row["points"] == "0" and row["remark"], row
        assert student["words"] in page, name
    else:
        assert row["forfeits at most 0"] == "5", row
assert rows["Ada Lovelace"]["beats random"] == "10"
assert rows["Dmitri Orlov"]["score 45% against reference"] == "0"

public = Path("results/class/report.html").read_text()
for private in ["def choose", "Traceback", "SyntaxError", "EOFError", "oops", "`fold`"]:
    assert private not in public, private
print(f"{len(rows)} rows of marks and pages of feedback are as expected")
