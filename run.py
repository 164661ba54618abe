"""Run Poolcast or one of its checks from a checkout, setting up `.venv` first where that is needed.

python3 run.py [ARGUMENTS]    the `poolcast` command
python3 run.py pytest         the tests; likewise ruff, mypy and lint-imports
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

TOP = Path(__file__).resolve().parent
HOME = TOP / ".venv"
PROGRAMS = HOME / ("Scripts" if os.name == "nt" else "bin")
EXTRAS = {"pytest": "[test]", "ruff": "[lint]", "mypy": "[lint]", "lint-imports": "[lint]"}


def set_up(extra):
    lock, stamp = TOP / "constraints.txt", HOME / f"installed{extra}"
    wanted = bytes(TOP) + (TOP / "pyproject.toml").read_bytes() + lock.read_bytes()
    if stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print("Setting up Poolcast. This happens once, and takes about a minute.", file=sys.stderr)
    if not (HOME / "pyvenv.cfg").is_file() or not any(PROGRAMS.glob("pip*")):
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    pip = [PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", lock, "--editable", f".{extra}"], cwd=TOP, stdout=sys.stderr):
        sys.exit("The set-up failed; pip says why above. Mend that and run the same command again.")
    stamp.write_bytes(wanted)


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything is installed)
        sys.exit("Poolcast needs Python 3.11 or newer.")
    program = arguments.pop(0) if arguments and arguments[0] in EXTRAS else "poolcast"
    set_up(EXTRAS.get(program, ""))
    with subprocess.Popen([PROGRAMS / program, *arguments]) as child:
        while True:
            try:
                return child.wait()
            except KeyboardInterrupt:  # The child hears it too, and decides what it means.
                continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
