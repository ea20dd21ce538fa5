from collections.abc import Mapping

import attrs

from lrc_core import Face, Game, Setup, hookimpl

PRINTED_DECK = {Face("L"): 12, Face("R"): 12, Face("C"): 12, Face("dot"): 19}


@attrs.frozen
class Cards:
    """Draw cards from a shuffled deck instead of rolling dice.

    `deck` gives the number of cards with each face. Every other rule treats a draw as a roll. When
    the pile runs out, even in mid-draw, the cards of earlier turns are shuffled into a new one.
    A player who has bought more tokens than there are cards draws them all.

    Also called: the LCR card game. Source: that game's deck of 55 cards.
    """

    deck: Mapping[Face, int] = attrs.field(factory=PRINTED_DECK.copy)

    @deck.validator
    def _has_no_negative_count(self, _: object, deck: Mapping[Face, int]) -> None:
        for face, count in deck.items():
            if count < 0:
                raise ValueError(f"'deck' cannot have {count} {face} cards")

    @hookimpl
    def on_setup(self, setup: Setup) -> None:
        setup.replace_die(*(face for face, count in self.deck.items() if count))
        size, largest_draw = sum(self.deck.values()), setup.dice or sum(setup.tokens) + setup.pot
        if size < largest_draw:
            raise ValueError(
                f"a player may draw {largest_draw} cards, but the deck has only {size}. "
                "Add cards, or lower 'dice'."
            )

    @hookimpl
    def throw(self, game: Game, dice: int) -> list[Face]:
        return game.draw(self.deck, min(dice, sum(self.deck.values())))

    @hookimpl
    def describe(self) -> str:
        cards = ", ".join(f"{count} {face}" for face, count in self.deck.items() if count)
        return f"Instead of rolling, draw from a deck of {cards}, reshuffled when it runs out."
