"""The strategies that are built in, and what answers for each."""

from typing import Any

import attrs

from lrc_core.engine.choices import AS_USUAL, Answerer, AtRandom, ByHook, Question
from lrc_core.engine.rulebook import Rulebook

USUAL, RANDOM, BEST, BEST_NET = BUILT_IN = ("usual", "random", "best", "best_net")


@attrs.frozen
class Best(Answerer):
    """Leaves its choices open: the solver tries every option, and a policy then picks one."""

    goal: str
    sees_the_turn = True

    def answer(self, question: Question) -> Any:
        choice = question.as_choice()
        return choice.options[question.state.choose(choice)]


def answerer_for(strategy: str, is_plugin: bool) -> Answerer:
    if is_plugin:
        return ByHook(strategy)
    return {USUAL: AS_USUAL, RANDOM: AtRandom()}.get(strategy) or Best(strategy)


def best_seats(rules: Rulebook) -> dict[int, str]:
    """The goal of each seat, from 0, that plays best."""
    return {seat: one.goal for seat, one in enumerate(rules.by_seat) if isinstance(one, Best)}
