"""What play costs, in native turns: counted and not timed, so that a seed always repeats."""

HOOK_TURN, RECORDED_TURN = 2_000, 15_000
SEATS_PER_TURN = 10  # That the kernel can look at in the time of one.


def cost_of(turns: int, hook_turns: int, recordings: int, effort: int) -> int:
    """Of so many `turns`, of which the hooks played some, and recorded some of those."""
    by_hand = hook_turns * HOOK_TURN + recordings * (RECORDED_TURN - HOOK_TURN)
    return turns + by_hand + effort // SEATS_PER_TURN
