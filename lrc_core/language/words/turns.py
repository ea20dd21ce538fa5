"""Who plays, who sits at the table, and who wins."""

from lrc_core.language.checker import Checker
from lrc_core.language.expressions import ACTION, GROUP, PLAYER, Expr
from lrc_core.language.memory import keeper
from lrc_core.language.moments import ENDINGS, IN_A_TURN, IN_PLAY
from lrc_core.language.parsing import Phrase
from lrc_core.language.reader import Reader
from lrc_core.language.vocabulary import Action, Scope, Value, action, answering, section, value_of

NEXT = Expr("memory", PLAYER, name="next player")  # No designer's memory has a space in its name.
_IN_PLAY = IN_PLAY, "this needs a game in play"

teach = section("Turns and endings")

teach("reverse", "Play passes the other way. Left and right stay.", "do: reverse", verbs="reverse")


@action("reverse", "play changes direction", moments=_IN_PLAY)
def _reverse(expr: Expr) -> Action:
    def reverse(scope: Scope) -> Scope:
        scope["game"].reverse()
        return scope

    return reverse


teach(
    "go again",
    "The roller plays after this turn too. That never ends a round.",
    "do: go again",
    verbs="go",
)
teach(
    "P goes next",
    "Who plays after this turn; at `game_start`, first.",
    "do: player.left.left goes next",
    verbs="goes",
)


def _check_next(checker: Checker, phrase: Phrase) -> Expr:
    op = "starts" if checker.moment == "game_start" else "next"
    return Expr(op, ACTION, (checker.expect(phrase.parts[0], PLAYER),))


_SETTLED = ("game_start", *IN_A_TURN), "who goes next is settled at game_start or in a turn"
_AGAIN = IN_A_TURN, "a player can go again only in a turn"


@action("again", "the roller goes again", moments=_AGAIN)
@action("next", "{0} goes next", check=_check_next, moments=_SETTLED)
def _goes_next(expr: Expr) -> Action:
    chosen = value_of(expr.args[0] if expr.args else Expr("roller", PLAYER))
    keep, is_named = keeper(NEXT), NEXT.name

    def goes_next(scope: Scope) -> Scope:
        if player := chosen(scope):
            keep(scope["game"], None, player)
            scope["game"].memory[is_named] = 1
        return scope

    return goes_next


action("starts", "{0} goes next", hands_on=True)(lambda expr: answering(value_of(expr.args[0])))

teach(
    "P leaves, P returns",
    "A leaver's tokens go to the pot.",
    "do: player leaves",
    verbs="leaves returns",
)


@action("leaves", "{0} leaves the table, and their tokens go to the pot", PLAYER, moments=_IN_PLAY)
def _leaves(expr: Expr) -> Action:
    who = value_of(expr.args[0])

    def leaves(scope: Scope) -> Scope:
        game, player = scope["game"], who(scope)
        if player and player.seated:
            game.move_all(player, game.pot)
            game.unseat(player)
        return scope

    return leaves


@action("returns", "{0} returns to the table", PLAYER, moments=_IN_PLAY)
def _returns(expr: Expr) -> Action:
    who = value_of(expr.args[0])

    def returns(scope: Scope) -> Scope:
        player = who(scope)
        if player and not player.seated:
            scope["game"].seat(player)
        return scope

    return returns


teach(
    "P wins, G win, nobody wins",
    "The turn plays out, and the first ending stands. All for whom `each wins` runs share.",
    "do: holders win",
    verbs="wins win",
)


def _check_wins(checker: Checker, phrase: Phrase) -> Expr:
    who = checker.expect(phrase.parts[0], PLAYER, GROUP)
    return Expr("shares" if who.op == "each" and checker.for_some else "wins", ACTION, (who,))


def _read_wins(reader: Reader, expr: Expr) -> str:
    who = expr.args[0]
    if who.op == "each":
        return "they share the win"
    return f"{reader.read(who)} {'share the win' if who.type is GROUP else 'wins'}"


def declaring(named: Value, moment: str, *, or_nobody: bool = False) -> Action:
    """Makes winners of the list that is `named`."""
    is_decided = moment in ENDINGS

    def declare(scope: Scope) -> Scope:
        winners = named(scope)
        if not winners and not or_nobody:
            return scope
        if is_decided:
            return scope | {"winners": winners, "answer": winners}
        scope["game"].end(winners)
        return scope

    return declare


@action("wins", _read_wins, check=_check_wins, hands_on=True)
def _wins(expr: Expr) -> Action:
    who = expr.args[0]
    found, several = value_of(who), who.type is GROUP

    def named(scope: Scope) -> list[object]:
        return list(found(scope)) if several else list(filter(None, [found(scope)]))

    if who.op == "each":
        return declaring(lambda scope: scope["all"], expr.moment)
    return declaring(named, expr.moment, or_nobody=who.op == "nobody")


@action("shares", "that player shares the win", hands_on=True)
def _shares(expr: Expr) -> Action:
    """`each wins` for only some of the group, who are declared once all have been visited."""
    return lambda scope: scope | {"sharing": [*scope["sharing"], scope["each"]]}


teach("play on", "At `last_holder`.", "do: play on", verbs="play")
_LAST = ["last_holder"], "'play on' is an answer only at last_holder"
action("play_on", "they do not win, and play goes on", moments=_LAST, hands_on=True)(
    lambda expr: answering(lambda scope: False)
)
