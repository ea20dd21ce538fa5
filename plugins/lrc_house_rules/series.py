import math
from decimal import Decimal
from typing import Literal

import attrs
from attrs.validators import ge, gt, le, optional

from lrc_core import Game, Player, Setup, hookimpl
from lrc_house_rules._money import money

USUAL_PACE = Decimal(8)


@attrs.define
class Series:
    """Play an evening of games, and whoever is furthest ahead wins it.

    After each game the winners take the pot in equal whole shares, and what is left stays in it.
    Hands are sold, and everyone buys in again; with `carry`, winners play on with what they hold.
    A player whose `bankroll` (in money under `cash`) plus net would not buy them in is broke, and
    sits out for good. The `starter` of each later game is the `next` player clockwise, the `same`
    one, or the `winner`.

    The evening stops after `games`, when fewer than two can play, or when a game ends and `minutes`
    have gone by, at `seconds_per_roll` for each throw of dice. Any `prize` goes to its winners.
    Lengths and nets are the whole evening's.

    Source: the way that parties play, as players describe it online.
    """

    games: int = attrs.field(default=10, validator=[ge(1), le(10_000)])
    minutes: Decimal | None = attrs.field(default=None, validator=optional(gt(Decimal(0))))
    seconds_per_roll: Decimal = attrs.field(default=USUAL_PACE, validator=gt(Decimal(0)))
    bankroll: Decimal | None = None
    starter: Literal["next", "same", "winner"] = "next"
    carry: bool = False
    _most_throws: int | None = attrs.field(default=None, init=False)
    _purse: int | None = attrs.field(default=None, init=False)  # The bankroll, in whole tokens.

    @hookimpl(trylast=True)  # Once another rule has priced the tokens.
    def on_setup(self, setup: Setup) -> None:
        own_pace = self.minutes is not None or self.seconds_per_roll != USUAL_PACE
        setup.expect_games(self.games, float(self.seconds_per_roll) if own_pace else None)
        setup.keep_memory("games", "throws", "broke", "starts")
        if self.minutes is not None:
            self._most_throws = math.ceil(self.minutes * 60 / self.seconds_per_roll)
        if self.bankroll is not None:
            guest = "The chance that a given guest goes broke is {chance}."
            setup.headline("went broke", guest, never="Nobody went broke.")
            setup.headline("anyone broke", "The chance that anyone does is {chance}.")
            self._purse = math.floor(self.bankroll / setup.price)
            if self._purse < max(setup.tokens):
                cost = money(max(setup.tokens) * setup.price, setup.unit)
                raise ValueError(f"'bankroll' must cover the first game, which costs {cost}.")

    @hookimpl
    def first_player(self, game: Game) -> Player | None:
        if not game.memory["games"]:
            return None
        starter = game.roller if self.starter == "same" else game.roller.left
        if self.starter == "winner":
            starter = game.group("players").where(lambda p: p.memory["starts"]).next() or starter
            starter.memory["starts"] = 0
        return starter if starter.seated else starter.left

    @hookimpl(trylast=True)  # Once other rules have said who sits out.
    def play_again(self, game: Game, winners: list[Player]) -> bool:
        game.count("games")
        game.memory.add("games")
        if self._purse is not None:
            self._see_out_the_broke(game, self._purse)
        if self._is_over(game):
            _crown_those_ahead(game)
            return False
        if self.starter == "winner" and winners:
            min(winners, key=lambda winner: winner.seat).memory["starts"] = 1
        for winner in winners if self.carry else ():
            game.carry(winner)
        return True

    @hookimpl
    def describe(self, setup: Setup) -> str:
        games = "one game" if self.games == 1 else f"{self.games:,} games"
        length = games if self.minutes is None else f"for {self.minutes:f} minutes, {games} at most"
        starter = {
            "next": "the start moves one seat clockwise",
            "same": "the same player starts",
            "winner": "the winner starts",
        }[self.starter]
        buy = "winners play on with the pot, the others buy" if self.carry else "everyone buys"
        words = f"Play {length}. After each, {buy} in again and {starter}."
        if self.bankroll is not None:
            words += f" You bring {money(self.bankroll, setup.unit)}, and sit out once broke."
        return f"{words} Whoever is furthest ahead wins the evening."

    def _see_out_the_broke(self, game: Game, purse: int) -> None:
        def see_out(player: Player) -> None:
            if not player.memory["broke"]:
                game.say("{p} is broke.", p=player)
                game.count("went broke", player=player)
                player.memory["broke"] = 1
            game.unseat(player)

        players = game.group("players")
        broke = players.where(lambda p: p.memory["broke"] or purse + p.net < p.starting_tokens)
        if broke and not players.most("broke"):
            game.count("anyone broke")
        broke.each(see_out)

    def _is_over(self, game: Game) -> bool:
        if self._most_throws is not None:
            game.memory.add("throws", game.throws)
            if game.memory["throws"] >= self._most_throws:
                game.say("Time is up.")
                return True
        return game.memory["games"] == self.games or game.group("seated").count < 2


def _crown_those_ahead(game: Game) -> None:
    def note_net(player: Player) -> None:
        player.memory["net"] = player.net

    players = game.group("players")
    players.each(note_net)
    highest = players.most("net")
    game.crown(players.where(lambda p: p.net == highest))
