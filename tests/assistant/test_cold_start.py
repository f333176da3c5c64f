import subprocess
import sys

UNNEEDED = ("httpx", "werkzeug", "flask", "rich", "xlrd", "openpyxl", "executors.store.load", "executors.checks.review")


def test_a_question_loads_no_library_of_another_command():
    code = "import sys, assistant.commands.ask; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "assistant.turn" in loaded
    assert [name for name in UNNEEDED if name in loaded] == []
