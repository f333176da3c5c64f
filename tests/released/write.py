"""Writes the current version's folder: a data folder in `home.zip`, the API's description, and the other interfaces."""

import json
import os
import shutil
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.openapi import description
from tests.released import HERE
from tests.released.interfaces import INTERFACES
from tests.released.office import MESSAGE, PASSWORD, TODAY, logged_in, run, sync
from tests.sources.files.journals import january, save_csv

CONFIG = """max_message_chars = 300
residue_roubles = 25
customer_payment_days = 10

[tax_regimes]
"Лиственница ООО" = "general"
"""
WORDS = """disabled = ["навар"]

[synonyms]
"выручка" = ["намолот"]

[nicknames]
"Ольха ООО" = ["соседи"]

[questions]
"утренняя сводка" = "кто нам должен?"
"""


def install(home):
    home.mkdir()
    (home / "config.toml").write_text(CONFIG, "utf-8")
    (home / "words.toml").write_text(WORDS, "utf-8")
    journal = save_csv(home.parent / "journal.csv", january())
    for code, printed in (
        sync(),
        run("import", journal, "--org", "Верба ООО", "--new"),
        run("user", "add", "chief", "--import", typed=PASSWORD),
        run("user", "add", "clerk", "--org", "Верба", "--no-payroll", typed=PASSWORD),
    ):
        assert code == 0, printed
    (home.parent / "token.txt").write_text(run("user", "token", "clerk")[1].strip())
    with logged_in("chief") as client:
        asked = {"session_id": "october", "message_id": "first", "message": "выручка Лиственницы за октябрь"}
        rated = {"trace_id": client.post(MESSAGE, json=asked).json["debug"]["trace_id"], "rating": "wrong"}
        assert client.post("/api/assistant/feedback", json=rated | {"reason": "Нужно с НДС"}).json["ok"]
        [card] = [each for each in client.get("/api/findings").json["cards"] if "Вяз" in str(each)]
        assert client.put(f"/api/dismissals/{card['key']}").json["ok"]


def write(release, folder):
    for name in [name for name in os.environ if name.startswith("SALDO_")]:
        del os.environ[name]
    os.environ.update(SALDO_HOME=str(folder / "home"), SALDO_TODAY=TODAY)
    install(folder / "home")
    release.mkdir()  # it fails on a version that has its folder already
    shutil.make_archive(str(release / "home"), "zip", folder)
    interfaces = {name: sorted(set(lines())) for name, lines in INTERFACES.items()}
    for name, content in (("openapi.json", description()), ("interfaces.json", interfaces)):
        (release / name).write_text(json.dumps(content, ensure_ascii=False, indent=1) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        write(HERE / version("saldo-assistant"), Path(scratch))
