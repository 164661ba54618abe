"""What a terminal user expects of any command."""

import os
import subprocess
import sys

import pytest
from making import entries_file

from poolcast import __version__
from poolcast.cli.registry import app


def process(*arguments, **variables):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    return subprocess.Popen([sys.executable, *map(str, arguments)], env=os.environ | variables, **pipes)


def test_every_command_has_an_example(cli):
    assert cli("--version").out == f"poolcast {__version__}\n"
    for command in app.registered_commands:
        assert f"Example: poolcast {command.name}" in cli(f"{command.name} --help").out


def test_help_imports_nothing_heavy():
    imported = process("-X", "importtime", "-m", "poolcast", "--help").communicate()[1].decode()
    assert "typer" in imported
    assert not {"numpy", "pandas", "scipy", "textual", "pydantic"} & set(imported.split())


def test_completion_offers_bundled_names():
    completing = {"_POOLCAST_COMPLETE": "complete_bash", "COMP_WORDS": "poolcast pick ess", "COMP_CWORD": "2"}
    assert process("-m", "poolcast", **completing).communicate()[0].split() == [b"essex-2022"]


def test_a_closed_pipe_is_quiet():
    running = process("-m", "poolcast", "list", "--format", "csv")
    running.stdout.close()
    assert running.stderr.read() == b""
    running.wait()


def test_nothing_depends_on_the_locale():
    entries = entries_file({"Zoë 李": ["champion=Japón"]})
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    strictly = "-X", "warn_default_encoding", "-W", "error::EncodingWarning"
    out, err = process(
        *strictly, "-m", "poolcast", "standings", "essex-2022", "--entries", entries, **plain
    ).communicate()
    assert "Zoë 李" in out.decode(), err
    assert b"\x1b" not in out


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("pick esex-2022", "Did you mean essex-2022"),
        ("standngs", "Did you mean: poolcast standings"),
        ("standings essex-2022 --entries nowhere.csv", "nowhere.csv: Cannot read it"),
        ("forecast euro-2024 --as-of 01/02/2024", "day first or month first"),
        ("forecast euro-2024 --model bayes", "bayes-elo"),
        ("pick euro-2024", "classic --tournament euro-2024"),
        ("result classic 'Japan v Qatar' 1-0", "poolcast new"),
        ("essex-2022", "needs a terminal"),
    ],
)
def test_a_slip_gets_its_mend(cli, line, told):
    assert told in cli(line, status=2).err


@pytest.mark.parametrize(
    ("line", "columns"),
    [
        ("ratings", "team,rating"),
        (
            "forecast world-cup-2026 --sims 50",
            "team,round_of_32,round_of_16,quarter_final,semi_final,final,winner",
        ),
        ("table euro-2024", "group,position,team,points"),
        ("standings essex-2022 --sims 50", "rank,contestant,points,expected_points,win_chance"),
        ("evaluate euro-2024 --sims 50", "forecaster,subject,n,brier,log_loss,rps,accuracy"),
    ],
)
def test_csv_starts_with_the_promised_columns(cli, line, columns):
    assert cli(f"{line} --format csv").out.startswith(columns)


def test_help_shows_no_value_after_a_flag(cli):
    (line,) = [line for line in cli("pick --help").out.splitlines() if line.startswith("│ --save")]
    assert line.split()[2] == "Store"
    assert "bool" not in cli("--help").out


def test_lack_of_memory_is_one_line(cli, monkeypatch):
    def allocate(*_):
        raise MemoryError

    monkeypatch.setattr("poolcast.store.snapshot.Snapshot.open", allocate)
    (line,) = cli("pick classic", status=1).err.splitlines()
    assert line.startswith("There is not enough memory")
