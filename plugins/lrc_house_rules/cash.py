from decimal import Decimal

import attrs

from lrc_core import Setup, hookimpl
from lrc_house_rules._money import money


@attrs.frozen
class Cash:
    """Play for money: each token costs `stake`, and pays it at the end.

    The game itself is unchanged, but results are in `currency` instead of tokens. A sign in the
    stake, as in `€2`, is the currency unless another is given.

    Source: a common family variant.
    """

    stake: Decimal = attrs.field(default=Decimal("1.00"), validator=attrs.validators.gt(Decimal(0)))
    currency: str = attrs.field(default="$", validator=attrs.validators.min_len(1))

    @hookimpl
    def on_setup(self, setup: Setup) -> None:
        setup.price_tokens(self.stake, self.currency)

    @hookimpl
    def describe(self) -> str:
        return f"Each token costs {money(self.stake, self.currency)}, and pays the same at the end."
