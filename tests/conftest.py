import csv
import io
import json
import os
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from poolcast.cli import run
from poolcast.tui.memory import collect_less

# As the command does, before numpy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Picks close by the clock, so the tests live on one day.
os.environ["POOLCAST_NOW"] = "2027-01-04T12:00Z"

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of outside reference data, which stands beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("the reference data in ../shared is absent")
    return SHARED


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("POOLCAST_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out)))

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run a command: a line as typed, then any further arguments."""

    def run_command(line, *more, status=0):
        returned = run([*shlex.split(line), *map(str, more)])
        ran = Ran(returned, *capsys.readouterr())
        assert status is None or ran.status == status, ran.err
        return ran

    return run_command


def pytest_collection_finish():
    """Otherwise every full collection of garbage walks through all the imported modules."""
    collect_less()
