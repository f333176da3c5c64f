"""Sets up `.venv` if it is missing or out of date, then runs one of its commands. Needs nothing but Python.

python bootstrap.py saldo demo
python bootstrap.py --dev pytest
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PINS = ROOT / "constraints.txt"
PACKAGES = ("assistant", "composer", "executors", "normalizer", "web")


def set_up(dev):
    # Scripts in a venv hold its path, so a checkout that has moved is set up again.
    wanted = hashlib.sha256(bytes(ROOT) + PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / ("installed-dev" if dev else "installed")
    if stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    print("Installing Saldo and its libraries into .venv. This is done once.", file=sys.stderr)
    if not any(SCRIPTS.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--constraint", PINS.name]
    if subprocess.call([SCRIPTS / "python", *install, "--editable", ".[dev]" if dev else "."], cwd=ROOT):
        sys.exit("pip could not install the libraries; its reason is above. Check the connection and run this again.")
    # pip compiles the libraries but not an editable project, whose first start would pay for it.
    subprocess.call([SCRIPTS / "python", "-m", "compileall", "-q", *PACKAGES], cwd=ROOT)
    for done in {stamp, VENV / "installed"}:
        done.write_text(wanted, "utf-8")


def run(name, *arguments):
    process = subprocess.Popen([SCRIPTS / name, *arguments])
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:  # the command got it too, and decides how to end
            continue


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python runs first
        sys.exit("Saldo needs Python 3.11 or later; this is " + sys.version.split()[0] + ".")
    dev = arguments[:1] == ["--dev"]
    set_up(dev)
    command = arguments[1:] if dev else arguments
    return run(*command) if command else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
