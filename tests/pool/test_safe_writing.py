"""A kill, a full disk or a second writer loses nothing."""

import errno
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from making import SIX_TEAMS, entries_file, read_rows, rulebook

from poolcast.actions import new_pool
from poolcast.actions.people import rename
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

KILLED_AT_A_WRITE = """
import os, sys
from poolcast.cli import run
left, sync = int(sys.argv[1]), os.fsync
def die_in_turn(descriptor):
    global left
    if (left := left - 1) == 0:
        os.ftruncate(descriptor, 9)
        os._exit(9)
    sync(descriptor)
os.fsync = die_in_turn
run(["import", "pool", "more.csv"])
"""
WRITER = """
import sys
from poolcast.actions.door.admission import Admission
from poolcast.actions.door.offers import offers_of
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
snapshot = Snapshot.open("pool", Options())
print(flush=True)
input()
for number in range(10):
    Admission(snapshot, offers_of({f"{sys.argv[1]}{number}": snapshot.written["Ann"]})).commit("a test")
"""


@pytest.fixture(autouse=True)
def pool(cli, private_home):
    cli("new pool --rules", rulebook(SIX_TEAMS, "champion: {points: 1}"))
    cli("import pool", entries_file({"Ann": ["champion=Spain"]}))
    entries_file({"Bo": ["champion=Japan"]}, "more.csv")


def stored():
    return [row["contestant"] for row in read_rows("pool/entries.csv")]


@pytest.mark.parametrize("write", [1, 2])
def test_a_kill_in_mid_write(cli, write):
    assert (
        subprocess.run([sys.executable, "-c", KILLED_AT_A_WRITE, str(write)], capture_output=True).returncode
        == 9
    )
    assert stored() == ["Ann"]
    cli("import pool more.csv")
    assert stored() == ["Ann", "Bo"]
    cli("undo pool")
    assert stored() == ["Ann"]


@pytest.mark.parametrize("moved", [0, 1])
def test_a_change_of_several_files_is_finished_by_the_next_reader(cli, monkeypatch, moved):
    cli("paid pool Ann")
    move = Path.replace
    into_the_pool = count()

    def die_in_turn(source, target):
        if ".committed" in source.parts and next(into_the_pool) > moved:
            raise SystemExit
        return move(source, target)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Path, "replace", die_in_turn)
        rename(Snapshot.open("pool", Options()), "Ann", "Anna")
    assert [(row["contestant"], row["paid"]) for row in cli("people pool --format json").json] == [
        ("Anna", True)
    ]
    cli("undo pool")
    assert stored() == ["Ann"]


def test_a_full_disk(cli, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in cli("import pool more.csv", status=2).err
    assert stored() == ["Ann"]


def test_two_writers_at_once():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name], **pipes) for name in "xy"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate(timeout=60)
    assert sorted(stored()) == sorted(["Ann", *(f"{name}{number}" for name in "xy" for number in range(10))])


def test_a_pool_does_not_replace_one_that_took_its_name_while_it_was_being_made(cli, monkeypatch):
    def make_the_other(_):
        monkeypatch.setattr(new_pool, "freeze", lambda _: None)
        cli("new twice --me First")

    monkeypatch.setattr(new_pool, "freeze", make_the_other)
    assert "already exists" in cli("new twice --me Second", status=2).err
    assert "First" in Path("twice/pool.yaml").read_text(encoding="utf-8")
