from pathlib import Path

import pytest

from poolcast.contest.amounts import parse_amount, parse_money
from poolcast.contest.rulebook import rulebook_of
from poolcast.contest.writing.editable import EditableRulebook
from poolcast.files.documents import parse_document
from poolcast.files.errors import InputError


@pytest.mark.parametrize(
    ("text", "amount"),
    [("€1.000", 1000), ("1.500 kr", 1500), ("$1,250.50", 1250.5), ("12,50 €", 12.5), ("33.333%", 33.333)],
)
def test_a_prize_is_read_as_people_write_it(text, amount):
    assert parse_money(text) == amount


def test_a_price_may_have_three_decimals():
    assert parse_amount("1.125") == 1.125
    assert parse_amount("£1.125m") == 1.125


def book(lines, question="champion: {points: 1}"):
    return f"name: Büro ⚽ 🏆\r\ntournament: euro-2024\n{lines}\nquestions:\n  - {question}\n"


def read(text):
    rulebook = rulebook_of(parse_document(text, Path("rules.yaml")))
    rulebook.faults.raise_any()
    return rulebook


@pytest.mark.parametrize(
    ("written", "prizes"),
    [
        ("[£1,000, £500]", [1000, 500]),
        ("[£1,500,£750]", [1500, 750]),
        ("[1,000, 500]", [1000, 500]),
        ("[2,500, 1,250, 600]", [2500, 1250, 600]),
        ("[$1,000,000]", [1_000_000]),
        ("[$1,250.50, $10]", [1250.5, 10]),
        ("[€12,50, €7,50]", [12.5, 7.5]),
        ("[1.000,50 €, 7,5 €]", [1000.5, 7.5]),
        ("[66,7%, 33,3%]", [66.7, 33.3]),
        ("[50,30,20]", [50, 30, 20]),
        ("[500,250,100]", [500, 250, 100]),
        ("[70,30]", [70, 30]),
        ("[100,0]", [100, 0]),
        ("[€50,€30]", [50, 30]),
        ("['12,50', 7]", [12.5, 7]),
    ],
)
def test_a_comma_in_a_list_of_prizes_is_read_as_meant(written, prizes):
    assert read(book(f"prizes: {written}")).rules.prizes == prizes


@pytest.mark.parametrize(
    "written", ["12,50, 7", "50,30, 20", "1,500", "12,50", "€75,50", "1,000,500", "1,000,50"]
)
def test_a_comma_that_could_be_either_is_refused(written):
    with pytest.raises(InputError, match=r"line 3: .* could be one number or several"):
        read(book(f"prizes: [{written}]"))


def test_commas_in_mappings_of_amounts():
    rulebook = read(
        book(
            "side_tables: [{per: round, prizes: €2,50}, {per: month, prizes: [£1,000, £5]}]",
            "holdings: {prices: {Spain: 1,000, Italy: £1,000,Malta: 12,5}, budget: €2.000, reach: {final: 1,500}}",
        )
    )
    assert [table.prizes for table in rulebook.rules.side_tables] == [[2.5], [1000, 5]]
    _, terms = rulebook.questions[0]
    assert terms.prices == {"Spain": 1000, "Italy": 1000, "Malta": 12.5}
    assert (terms.budget, terms.reach) == (2000, {"final": 1500})
    assert parse_document("{1: 5,2: 3}", Path()).content == {"1": "5", "2": "3"}
    with pytest.raises(InputError, match=r"1125 or 1\.125"):
        read(book("", "champion: {points: 1,125}"))


def test_the_rules_form_keeps_such_prizes():
    edited = EditableRulebook(book("prizes: [£1,000, £500]"))
    edited.set("deadline", "match")
    assert read(edited.text()).rules.prizes == [1000, 500]
