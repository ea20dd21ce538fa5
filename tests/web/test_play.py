"""The drawn table, in a browser."""

import itertools
import json

from playwright.sync_api import expect
from web.using import choose, current, held_back, press, record, shown, type_at_the_end, was_said

import lrc_core
from lrc_core.report.text.story import Storyteller

NAMES = ["Ann", "Bo", "Cy"]
OLD_LINK = (
    "eJytT7sOwjAM_JXKc5eAECJfwcbQVJHVGBSROlWaNkWIf8ft0oWR7e50D_sNjD2Bhhgc1JBpyUKGgC9Ko66Ohu_Yka"
    "Dm1hp2viNdKcNpCptYfHCi97jYPCUW6WJYeh4xOvuvssEzk7P7oZR29cdIjk9a02pLz56KGK5iEDYSOdDnFaDkDvKy"
    "TIE-1YA8FqkA3aj28wXV6l65"
)
FAIR = """
players: [Ann, Bo, Cy]
faces: [dot]
max_turns: 3
define:
  fair:
    decks: {luck: {rain: 2}}
    pieces: {gem: 1}
    when: turn_start
    if: player.seat == 1
    do:
      - if: choose("which way", ["left", "right"]) == "right"
        do: move 1 gem from player to player.right
      - set card to draw(luck)
      - each: holders
        secretly: yes
        do: set each.bid to each.choose("bid", 0..2, 1)
      - if: card == "rain"
        do: move player.bid from player to pot
"""


def test_watching_a_game_of_ten(visit):
    keys = {"players": 10, "tokens": 2}
    game = lrc_core.play(keys, seed=5)
    page = visit(json.dumps(keys), view="Play", seed=5)
    hands = page.locator(".seat .count")
    expect(hands).to_have_text(["2"] * 10)
    for turn in game.turns[1:3]:
        press(page, "Next turn")
        expect(hands).to_have_text([str(hand) for hand in turn.hands])
    expect(shown(page, ".pane")).to_have_count(1)
    measure = """() => Array.from(document.querySelectorAll(".seat"), seat => ({
        ...seat.getBoundingClientRect().toJSON(), cut: seat.scrollWidth > seat.clientWidth}))"""
    seats = page.evaluate(measure)  # In one step, as a turn redraws them.
    assert len(seats) == 10
    for a, b in itertools.combinations(seats, 2):
        apart = [
            a[near] > b[far] or b[near] > a[far]
            for near, far in (("left", "right"), ("top", "bottom"))
        ]
        assert any(apart) and not a["cut"]
    press(page, "To the end")
    expect(page.locator(".question")).to_contain_text(Storyteller(game).ending())

    record(page, ".told")
    choose(page, "Take a seat", "Player 3")
    expect(page.get_by_text("You have no choice to make in this game.")).to_be_visible()
    was_said(page, "|Seed 5")


def test_a_game_unfolds_to_my_question_and_takes_one_answer(visit):
    rule = {
        "says": "Cy pays a token to rob someone.",
        "when": "turn_start",
        "if": "player.seat == 3",
        "do": 'move 1 from pick("rob", others, seat(2)) to player',
    }
    keys = {"players": NAMES, "tokens": [4, 5, 3], "faces": ["dot"], "max_turns": 9}
    page = visit(json.dumps(keys | {"define": {"robbery": rule}}), 150, view="Play")
    expect(page.locator(".seat")).to_have_count(3)
    record(page, ".told")
    choose(page, "Take a seat", "Cy")
    question = current(page, ".question")
    expect(question).to_contain_text('asks you "rob".Cy pays a token to rob someone.')
    for turn in (1, 2, 3):
        was_said(page, f"|Turn {turn}")  # It was the latest, which comes first.
    expect(page.locator(".seat.you")).to_contain_text("Cy")
    expect(page.locator(".option")).to_have_text(["Ann4 tokens", "Bo5 tokens, the usual answer"])

    def answer_twice():
        for option in page.locator(".option").all():
            option.click()

    held_back(page, answer_twice)
    next_question = ["Ann3 tokens", "Bo5 tokens, the usual answer"]
    expect(page.locator(".option")).to_have_text(next_question)
    press(page, "Ruleset", "tab")
    type_at_the_end(page, " # A comment")
    expect(current(page, ".option")).to_have_text(next_question)
    page.reload()
    expect(current(page, ".option")).to_have_text(next_question)


def test_a_word_a_secret_number_a_card_and_a_piece_are_answered_and_told(visit):
    page = visit(FAIR, view="Play", seat=1, turn=1)
    expect(page.locator(".option")).to_have_text(["leftthe usual answer", "right"])
    press(page, "right")
    expect(page.locator(".question")).to_contain_text("Nobody sees your answer until all are in.")
    expect(page.locator(".seat .pieces")).to_have_text(["", "1 gem", "2 gem"])
    told = page.locator(".told")
    expect(told).to_contain_text('Ann answers "which way" with right, and passes 1 gem to Cy.')
    expect(told).to_contain_text('The card drawn from luck is "rain".')
    assert "reveal" not in told.inner_text()
    press(page, "2")
    expect(told).to_contain_text('Ann reveals 2 for "bid". Bo and Cy each reveal 1 for "bid".')
    expect(page.locator(".felt .count")).to_have_text("2")


def test_a_link_that_release_0_2_0_made_opens_at_its_question(visit):
    page = visit(link=OLD_LINK)
    expect(page).to_have_title("old · Left Center Right")
    expect(current(page, ".question")).to_contain_text('asks you "steal from"')
    expect(page.locator(".told")).to_contain_text('Player 2 answers "steal from" with Player 1')
    press(page, "Compare", "tab")
    expect(current(page, ".effects")).to_contain_text("From the pinned variant, older,")
