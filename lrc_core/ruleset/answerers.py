"""The strategies that are built in, and what answers for each."""

from typing import Any

import attrs

from lrc_core.engine.choices import AS_USUAL, Answerer, AtRandom, ByHook, Question
from lrc_core.engine.errors import InputError
from lrc_core.engine.rulebook import Rulebook

USUAL, RANDOM, BEST, BEST_NET = BUILT_IN = ("usual", "random", "best", "best_net")
GOOD = "good"  # Unlike those, the name may be taken for a rule or strategy of one's own.


@attrs.frozen
class Best(Answerer):
    """Leaves its choices open: the solver tries every option, and a policy then picks one."""

    goal: str
    sees_the_turn = True

    def answer(self, question: Question) -> Any:
        choice = question.as_choice()
        return choice.options[question.state.choose(choice)]


@attrs.frozen
class Unlearnt(Answerer):
    """Holds a seat for `good`, until its tips are learnt and defined."""

    def answer(self, question: Question) -> Any:
        raise InputError("good play has to be learnt first, and this game has none")


def answerer_for(strategy: str, is_plugin: bool) -> Answerer:
    if is_plugin:
        return ByHook(strategy)
    return {USUAL: AS_USUAL, RANDOM: AtRandom(), GOOD: Unlearnt()}.get(strategy) or Best(strategy)


def best_seats(rules: Rulebook) -> dict[int, str]:
    """The goal of each seat, from 0, that plays best."""
    return {seat: one.goal for seat, one in enumerate(rules.by_seat) if isinstance(one, Best)}
