"""Scores amid talk in a chat: whose they are. `//` parts the lines of a message."""

import pytest
from making import read_rows, write
from sheets import SCORES, contest_of, picks_of, read

J, Q = "Japan v Indonesia", "Qatar v Thailand"
OPENING = ("Eve: Japan 3-0 Indonesia", "Gil: Japan 2-0 Indonesia")


def chat(*messages):
    stamped = (f"[20/12/2026, 18:{minute:02}:00] {text}" for minute, text in enumerate(messages))
    return "\n".join(stamped).replace(" // ", "\n")


def heard(*messages, **layout):
    contest = contest_of("asian-cup-2027", SCORES)
    findings = read(contest, chat(*messages), **layout)
    assert not findings.bad_cells
    return picks_of(contest, findings), findings


@pytest.mark.parametrize(
    "message",
    [
        "my picks: // Japan 4-1 Indonesia",
        "My picks: Japan 4-1 Indonesia",
        "I'll go Japan 4-1 Indonesia",
        "change that to Japan 4-1 Indonesia",
        "Sorry Eve, make it Japan 4-1 Indonesia",
        "Correction: Japan 4-1 Indonesia",
        "Actually Japan 4-1 Indonesia for me please",
        "can I change to Japan 4-1 Indonesia?",
        "Hi Eve, here's mine for Saturday // Japan v Indonesia: 4-1",
        "Here you go // Japan 4-1 Indonesia // Good luck Eve",
        "Gil: Japan 4-1 Indonesia",
        "Updated // MD1: Japan 4-1 Indonesia",
        "Matchweek 1 predictions // Japan 4-1 Indonesia",
        "GW1 predictions // Japan 4-1 Indonesia",
        "Weekend predictions // Japan 4-1 Indonesia",
        "Updated picks: // Japan 4-1 Indonesia",
        "Revised picks: Japan 4-1 Indonesia",
        "Christmas picks // Japan 4-1 Indonesia",
        "Boxing Day // Japan 4-1 Indonesia",
        "Saturday's tips // Japan 4-1 Indonesia",
        "This week's picks // Japan 4-1 Indonesia",
        "Gil's picks // Japan 4-1 Indonesia",
        "Here's mine lads // Japan 4-1 Indonesia",
    ],
)
def test_ordinary_words_change_the_senders_pick(message):
    picks, findings = heard(*OPENING, f"Gil: {message}")
    assert (picks["Gil"], findings.doubts) == ([f"{J}=4-1"], [])


@pytest.mark.parametrize(
    "message",
    [
        "Qatar 1-0 Thailand COYQ",
        "Qatar 1-0 Thailand Vamos",
        "My lucky picks // Qatar 1-0 Thailand",
        "Qatar 1-0 Thailand lol",
        "Boring one, Qatar 1-0 Thailand",
        "Eve, my picks: // Qatar 1-0 Thailand",
    ],
)
def test_talk_round_a_first_pick_is_no_question(message):
    picks, findings = heard(*OPENING, f"Gil: {message}")
    assert (picks["Gil"], findings.doubts) == ([f"{J}=2-0", f"{Q}=1-0"], [])


@pytest.mark.parametrize(
    ("message", "other"),
    [
        ("Ivy says Qatar 0-1 Thailand", "Ivy"),
        ("Fred: Qatar 0-1 Thailand", "Fred"),
        ("Fred Qatar 0-1 Thailand", "Fred"),
        ("From Fred: // Qatar 0-1 Thailand // Japan 1-1 Indonesia", "Fred"),
        ("These are for Fred // Qatar v Thailand // 0-1", "Fred"),
        ("Fred's picks // Qatar 0-1 Thailand", "Fred"),
        ("Will's picks // Qatar 0-1 Thailand", "Will"),
        ("Tipp Fred: Qatar 0-1 Thailand", "Fred"),
        ("Name: Fred // Qatar 0-1 Thailand", "Fred"),
        ("Hangover predictions // Qatar 0-1 Thailand", "Hangover"),
        ("Fred // Qatar 0-1 Thailand", "Fred"),
        ("bet eve goes for Qatar 0-1 Thailand", "Eve"),
        ("Qatar 0-1 Thailand // that's from Fred", "Fred"),
        ("Qatar 0-1 Thailand - Fred", "Fred"),
        ("Japan 0-5 Indonesia // in your dreams", None),
        ("you think Japan 0-5 Indonesia", None),
        ("my wife says Qatar 0-1 Thailand", None),
        ("Qatar 0-1 Thailand?? no chance", None),
        ("Japan 0-5 Indonesia in my nightmares", None),
        ("last time it was // Japan 0-5 Indonesia", None),
    ],
)
def test_a_score_that_may_not_be_the_senders_is_asked_about(message, other):
    messages = (*OPENING, f"Gil: {message}")
    picks, findings = heard(*messages)
    assert picks == {"Eve": [f"{J}=3-0"], "Gil": [f"{J}=2-0"]}
    (doubt,) = findings.doubts
    owners = ["Gil", *filter(None, [other]), ""]
    for option, owner in zip(doubt.options, owners, strict=True):
        _, answered = heard(*messages, **option.layout.model_dump())
        assert not answered.doubts
        assert [one.author.name for one in answered.submissions[2:]] == ([owner] if owner else [])


@pytest.mark.parametrize("title", ["Ivy's picks", "ivy week 1 tips:", "Picks for Ivy", "Name: Ivy"])
def test_a_title_gives_picks_to_someone_who_writes_in_the_chat(title):
    picks, findings = heard(f"Gil: {title} // Qatar 0-1 Thailand", "Ivy: thanks")
    assert (picks, findings.doubts) == ({"Ivy": [f"{Q}=0-1"]}, [])


def test_a_title_gives_picks_to_someone_in_the_pool_and_poolcasts_own_to_anyone(cli):
    cli("new pool --rules classic --tournament asian-cup-2027 --me Sam")
    text = chat("Gil: Sam's picks // Qatar 0-1 Thailand", f"Eve: Poolcast entry: Fred // score:{Q} = 2-2")
    cli("import pool --yes", write("chat.txt", text))
    picks = {row["contestant"]: row["pick"] for row in read_rows("pool/entries.csv")}
    assert picks == {"Sam": "0-1", "Fred": "2-2"}


def test_a_later_correction_casts_no_doubt_on_a_first_pick(cli):
    cli("new pool --rules classic --tournament asian-cup-2027 --not-playing")
    write("chat.txt", chat("Gil: Dull lot // Japan 1-0 Indonesia", "Gil: make it Japan 2-0 Indonesia"))
    cli("import pool chat.txt --yes")
    assert [row["pick"] for row in read_rows("pool/entries.csv")] == ["2-0"]
    assert "Nothing has changed" in cli("import pool chat.txt --yes").out


def test_a_quote_of_somebodys_pick_is_passed_over_and_listed():
    picks, findings = heard(*OPENING, "Gil: Haha Eve, Japan 3-0 Indonesia?? never")
    assert (picks["Gil"], findings.doubts) == ([f"{J}=2-0"], [])
    assert "Haha Eve" in findings.passed_over_notes()[0]


def test_an_introduction_may_be_a_message_of_its_own():
    _, findings = heard("Gil: From Fred", "Gil: Qatar 0-1 Thailand")
    assert findings.doubts[0].options[1].text == "Fred's"


def test_the_senders_own_picks_after_somebody_elses():
    forwarded = "Fred: Hi", "Gil: Fred's picks: // Japan 1-1 Indonesia"
    for heading in ("and mine:", "Weekend picks"):
        picks, _ = heard(*forwarded, f"Gil: {heading} // Japan 2-0 Indonesia")
        assert picks == {"Fred": [f"{J}=1-1"], "Gil": [f"{J}=2-0"]}
    picks, findings = heard(*forwarded, "Gil: Japan 2-0 Indonesia")
    assert (picks, findings.doubts[0].options[0].text) == ({"Fred": [f"{J}=1-1"]}, "Gil's")


def test_talk_replaces_no_stored_pick_and_the_answer_is_remembered(cli):
    cli("new pool --rules classic --tournament asian-cup-2027 --not-playing")
    cli("import pool", write("first.txt", chat(*OPENING)))
    later = write("later.txt", chat("Eve: Hello", "Eve: Anyone?", "Gil: Japan 0-5 Indonesia imagine"))
    assert "Whose pick is that?" in cli("import pool --yes", later, status=2).err
    write("later.txt", f"{later.read_text()}\n[20/12/2026, 19:00:00] Eve: Qatar 1-0 Thailand")
    cli("import pool later.txt --ignore 'line 3'")
    assert "Nothing has changed" in cli("import pool later.txt").out
    assert sorted(row["pick"] for row in read_rows("pool/entries.csv")) == ["1-0", "2-0", "3-0"]
