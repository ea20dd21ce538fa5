from fractions import Fraction

import attrs

from lrc_core import Game, hookimpl


@attrs.frozen
class Candy:
    """The tokens are sweets, and now and then one is eaten from the pot.

    After each roll, with probability `chance`, one token in the pot leaves the game.

    Source: a common family variant.
    """

    chance: Fraction = attrs.field(
        default=Fraction(1, 20),
        validator=[attrs.validators.ge(Fraction(0)), attrs.validators.le(Fraction(1))],
    )

    @hookimpl
    def on_roll_resolved(self, game: Game) -> None:
        if game.chance(self.chance) and game.pot.has_tokens:
            game.say("Somebody cannot resist a sweet.")
            game.move(game.pot, game.discard)

    @hookimpl
    def describe(self) -> str:
        percent = f"{float(self.chance * 100):g}%"
        return f"After each roll, a token in the pot is eaten {percent} of the time."
