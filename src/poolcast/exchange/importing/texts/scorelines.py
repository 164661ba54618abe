"""A match with its score in a chat, and which of the words after it belong to the pick."""

import re

from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels
from poolcast.exchange.importing.meaning.prompts import SCORE
from poolcast.exchange.importing.meaning.words import FILLER
from poolcast.exchange.importing.texts.mentions import (
    AROUND_A_TITLE,
    ORDINARY,
    Mentions,
    Said,
    mentions_in,
)
from poolcast.exchange.importing.texts.verdicts import (
    ABOUT_GOING_ON,
    GOING_ON,
    Verdict,
    may_go_through,
    verdict_in,
)
from poolcast.files.text import fold

_AFTER_THE_TEAM = re.compile(r"[(,;]|[.!] | [-–] |(?=[*★⭐🃏])")
_PENALTIES = re.compile(r"\((?:(?P<letter>p)|(?:on )?(?:pens?|penalties|pso))\.?\)", re.IGNORECASE)
_VERSUS = re.compile(r"^vs?\.? ", re.IGNORECASE)
_NEARLY = 70
_PLAINLY_GOING_ON = FILLER | ABOUT_GOING_ON


def scoreline_in(text: str, labels: Labels) -> list[Said]:
    """`Spain 2-1 Japan`, `Spain v Japan 2-1` or `2-1 Spain v Japan`. A second pick says who may go through."""
    if not (score := SCORE.search(text)):
        return []
    before = text[: score.start()].strip()
    after = text[score.end() :].strip(" .!")
    if (label := _match(before, labels)) and label.teams:
        return _after_the_match(label, score, after, labels)
    if label:
        return [Said(label, text[score.start() :], label.rest)]
    away, tail = (
        _parted(_VERSUS.sub("", _PENALTIES.sub("", after).strip()), labels) if before else (after, "")
    )
    home = _PENALTIES.sub("", before).strip()
    label = labels.label((f"{home} v {away}" if before else away).strip(AROUND_A_TITLE))
    if not label or not away:
        return []
    if not label.teams:
        return [Said(label, f"{score[0]} {tail}".strip(), label.rest)]
    lead, _, talk = label.rest.partition("|")
    talk = f"{talk} {tail}".strip()
    is_a_clue = labels.stage_around(talk) or any(map(str.isdigit, talk))
    rest = f"{lead}|{talk if is_a_clue else ''}"
    label = Label(f"{label.text} {tail if is_a_clue else ''}".strip(), LabelKind.MATCH, label.teams, rest)
    said = mentions_in(talk, labels.roster)
    if _may_hold_a_pick(said, label, score):
        return [Said(label, f"{score[0]} {talk}", rest)]
    verdict = verdict_in(said, label.teams)
    pick = Said(label, score[0], f"{lead}| {talk.strip('()')}")
    return _with_verdict(pick, verdict or _marked(before, after, label), said, score, labels)


def _match(title: str, labels: Labels) -> Label | None:
    label = labels.label(title.strip(AROUND_A_TITLE))
    return label if label and label.kind == LabelKind.MATCH else None


def _parted(after: str, labels: Labels) -> tuple[str, str]:
    """The away team, perhaps with words that no punctuation parts from it, and what follows."""
    if labels.roster.find(after) and "(" not in after and not labels.roster.find_pair(after):
        return after, ""
    found = mentions_in(after, labels.roster).found
    end_of_team = found[0].end if found and not found[0].start else 0
    gap = _AFTER_THE_TEAM.search(after, end_of_team)
    cut = min([gap.start() if gap else len(after), *(mention.start for mention in found[1:])])
    return after[:cut].strip(), after[cut:].strip(" ,;.!-–")


def _after_the_match(label: Label, score: re.Match[str], tail: str, labels: Labels) -> list[Said]:
    """In `Spain v Japan 2-1 to Japan`, the team may also say which way round the score is."""
    said = mentions_in(tail, labels.roster)
    verdict = verdict_in(said, label.teams)
    if score[1] != score[2] and verdict:
        is_plain = (
            len(said.teams) == 1 and verdict.team in said.teams and said.words <= _PLAINLY_GOING_ON | {"pls"}
        )
        return [Said(label, f"{score[0]} {verdict.team if is_plain else tail}", label.rest)]
    if _may_hold_a_pick(said, label, score) or any(map(str.isdigit, tail)):
        return [Said(label, f"{score[0]} {tail}", label.rest)]
    if not verdict and (mark := _PENALTIES.search(label.text)):
        is_the_home_teams = bool(mentions_in(label.text[mark.end() :], labels.roster).found)
        verdict = _marked(label.text, "", label) if is_the_home_teams else _marked("", label.text, label)
    return _with_verdict(Said(label, score[0], f"{label.rest} {tail}".strip()), verdict, said, score, labels)


def _may_hold_a_pick(said: Mentions, label: Label, score: re.Match[str]) -> bool:
    """Another team or a misspelt one, in words that are no mere talk. They stay in the pick, to be refused."""
    from rapidfuzz import fuzz

    if set(said.teams) - set(label.teams):
        return said.words <= _PLAINLY_GOING_ON or any(map(str.isdigit, said.rest))
    unknown = " ".join(sorted(said.words - ORDINARY - ABOUT_GOING_ON))
    is_bare = said.words - set(unknown.split()) <= _PLAINLY_GOING_ON
    if said.teams or not unknown or not is_bare:
        return False
    is_after_a_draw = score[1] == score[2] and bool(said.words & GOING_ON - {"go"})
    return is_after_a_draw or any(fuzz.ratio(unknown, fold(team)) >= _NEARLY for team in label.teams)


def _marked(before: str, after: str, label: Label) -> Verdict | None:
    """`Iraq (p) 1-1 Thailand`. At the line's end, `(pens)` may only say how the match ends."""
    home, away = label.teams
    if _PENALTIES.search(before):
        return Verdict(home, is_sure=True)
    if mark := _PENALTIES.search(after):
        return Verdict(away, is_sure=bool(mark["letter"]) and mark.start() > 0)
    return None


def _with_verdict(
    pick: Said, verdict: Verdict | None, said: Mentions, score: re.Match[str], labels: Labels
) -> list[Said]:
    if not verdict:
        return [pick]
    is_level = score[1] == score[2]
    is_open = may_go_through(pick.label.teams, labels, is_level)
    with_team = verdict.pick(pick.label, score[0], f"{pick.label.rest} {verdict.remark}")
    if verdict.is_sure and (is_level or is_open):
        return [with_team]
    if is_open and (is_level or said.words & GOING_ON):
        return [pick._replace(remark=pick.label.rest), with_team]
    # `Spain 2-1 Japan (Japan win)`.
    turns_the_score = verdict.is_sure and verdict.team in said.teams and said.words <= _PLAINLY_GOING_ON
    return [with_team if turns_the_score else pick]
