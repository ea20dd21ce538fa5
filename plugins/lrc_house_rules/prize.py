from decimal import Decimal

import attrs

from lrc_core import Setup, hookimpl
from lrc_house_rules._money import money


@attrs.frozen
class Prize:
    """The winners share a prize from the house, as well as the pot.

    Its `value` is in tokens, or in money under `cash`, and `name` says what it is.

    Also called: a table prize. Source: a common party variant.
    """

    value: Decimal = attrs.field(default=Decimal(10), validator=attrs.validators.ge(Decimal(0)))
    name: str = "a prize"

    @hookimpl
    def on_setup(self, setup: Setup) -> None:
        setup.add_prize(self.value)

    @hookimpl
    def describe(self, setup: Setup) -> str:
        worth = money(self.value, setup.unit)
        return f"The winners also share {self.name} from the house, worth {worth}."
