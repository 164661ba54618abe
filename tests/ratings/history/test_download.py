import socket
import ssl
import threading
from dataclasses import replace
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from driving import using
from making import CUP, write
from ratings.history.made_up import made_up_matches, results_text

from poolcast.files.errors import InputError
from poolcast.ratings import fetching
from poolcast.ratings.history.reading import read_history
from poolcast.ratings.sources import MEN, WOMEN

MATCHES = made_up_matches(1300, first_day=date(2016, 10, 1))
SCORERS = "date,home_team,away_team,team,scorer\n"
FIRST = MATCHES[0]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.silent:
            self.server.closing.wait(5)
        elif (text := self.server.files.get(self.path[1:])) is None:
            self.send_error(404)
        else:
            self.send_response(200)
            self.send_header("Content-Length", str(len(text.encode()) + self.server.missing_bytes))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", "2027-08-01T12:00+00:00")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files = {
            "results.csv": results_text(MATCHES[:1200]),
            "goalscorers.csv": f"{SCORERS}{FIRST.day},{FIRST.home},{FIRST.away},{FIRST.home},Somebody\n",
            "shootouts.csv": "date,home_team,away_team,winner\n",
        }
        server.silent, server.missing_bytes, server.closing = False, 0, threading.Event()
        monkeypatch.setenv("POOLCAST_HISTORY_URL", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def test_a_download_is_stored_and_a_later_one_replaces_it(server):
    heard = []
    assert WOMEN.downloaded() is None
    WOMEN.download(lambda *news: heard.append(news))
    assert (len(server.files["results.csv"]),) * 2 in heard
    assert MEN.downloaded() is None
    server.files["results.csv"] = results_text(MATCHES)
    WOMEN.download()
    assert len(read_history(WOMEN.downloaded())) == 1300


def test_a_damaged_copy_is_repaired(server):
    MEN.download()
    (MEN.downloaded() / "results.csv").write_text("damaged")
    MEN.download()
    assert len(read_history(MEN.downloaded())) == 1200


def assert_refused(server, cause, spoil):
    MEN.download()
    stored = {path: path.read_bytes() for path in MEN.downloaded().iterdir()}
    server.files["results.csv"] = results_text(MATCHES)
    spoil()
    with pytest.raises(InputError, match=f"{cause}.*Your data is as it was"):
        MEN.download()
    assert {path: path.read_bytes() for path in MEN.downloaded().iterdir()} == stored


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("shootouts.csv", None, "answered 404"),
        ("results.csv", "<html>Please sign in</html>", "No header row"),
        ("results.csv", results_text(MATCHES[:1100]), "holds 1,100 matches"),
        ("results.csv", results_text(MATCHES[:1190]), "before the data that you have"),
        ("results.csv", results_text([replace(m, goals=(0, 0)) for m in MATCHES]), "not football"),
        ("goalscorers.csv", SCORERS, "fewer scorers"),
    ],
    ids=["missing", "web page", "short", "stale", "goalless", "no scorers"],
)
def test_bad_content_leaves_the_old_data(server, name, text, cause):
    assert_refused(server, cause, lambda: server.files.update({name: text}))


def test_a_cut_download_leaves_the_old_data(server):
    assert_refused(server, "download failed", lambda: setattr(server, "missing_bytes", 100))


def test_an_oversize_download_leaves_the_old_data(server, monkeypatch):
    assert_refused(server, "over the limit", lambda: monkeypatch.setattr(fetching, "MAX_BYTES", 1000))


def test_a_silent_server_times_out(server, monkeypatch):
    def fall_silent():
        monkeypatch.setattr(fetching, "SILENCE_SECONDS", 0.05)
        server.silent = True

    assert_refused(server, "timed out", fall_silent)


def test_the_update_command_refits_to_the_download(cli, server):
    assert "1,200 matches" in cli("update").out
    assert len(cli("ratings --format csv").rows) == 8
    server.files["results.csv"] = "<html>"
    assert "Your data is as it was" in cli("update", status=2).err
    assert len(cli("ratings --format csv").rows) == 8


async def test_the_app_updates_and_shows_how_old_its_data_is(server):
    async with using(write("cup.yaml", CUP.replace("Norway", "Ghana"))) as user:
        assert "data to 2026-07" in user.text
        await user.press("U", "enter", "enter")
        assert f"data to {MATCHES[1199].day} (" in user.text


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2020-01-01,Spain,Japan,x,1,Friendly,,Spain,FALSE", "not a number of goals"),
        ("2020-01-01,Spain,Japan,2,1,Friendly,Washington, D.C.,United States,TRUE", "more cells"),
        ("2062-01-01,Spain,Japan,2,1,Friendly,,Spain,FALSE", "from the future"),
    ],
)
def test_one_bad_row_is_reported_and_skipped(server, row, cause):
    server.files["results.csv"] += f"{row}\n2027-09-01,NA,NA,NA,NA,Friendly,,Spain,TRUE\n"
    (fault,) = MEN.download().skipped
    assert f"{server.server_port}/results.csv, line 1202" in str(fault)
    assert cause in str(fault)
    stored = read_history(MEN.downloaded())
    assert (len(stored), stored.skipped) == (1200, ())


def test_many_bad_rows_leave_the_old_data(server):
    rows = "2020-01-01,Spain,Japan,x,1,Friendly,,Spain,FALSE\n" * 2
    spoilt = {"results.csv": results_text(MATCHES) + rows}
    assert_refused(server, "not a number of goals", lambda: server.files.update(spoilt))


def test_a_skipped_row_of_the_users_own_history_is_shown(cli):
    path = write("results.csv", results_text(MATCHES) + "2020-01-01,Spain,,1,1,Friendly,,Spain,FALSE\n")
    assert "line 1302" in cli(f"ratings --history {path}").out


def test_a_first_download_older_than_the_bundled_ratings_is_refused(server):
    server.files["results.csv"] = results_text(MATCHES[:1100])
    with pytest.raises(InputError, match="own ratings run to 2026-07"):
        MEN.download()
    assert MEN.downloaded() is None


@pytest.mark.parametrize(
    "proxy", ["http://me:secret@127.0.0.1:{port}", "gopher://me:secret@127.0.0.1:{port}"]
)
def test_a_failing_proxy_is_named_as_the_cause(server, monkeypatch, proxy):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("http_proxy", proxy.format(port=deaf.getsockname()[1]))
        with pytest.raises(InputError, match="Check the address and password in HTTPS_PROXY") as raised:
            MEN.download()
    assert "secret" not in str(raised.value)


def test_an_untrusted_certificate_is_named_as_the_cause(server, monkeypatch):
    def distrust(*_, **__):
        raise ssl.SSLCertVerificationError("certificate verify failed")

    monkeypatch.setenv("POOLCAST_HISTORY_URL", f"https://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(ssl.SSLContext, "wrap_socket", distrust)
    with pytest.raises(InputError, match=r"certificate verify failed.*set SSL_CERT_FILE"):
        MEN.download()
    monkeypatch.setenv("SSL_CERT_FILE", "missing.pem")
    with pytest.raises(InputError, match="certificates cannot be loaded"):
        MEN.download()
