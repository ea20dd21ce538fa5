import attrs

from lrc_core import Game, Group, Player, Setup, hookimpl


@attrs.frozen
class Teams:
    """Play in teams: the last team with tokens wins.

    Seats join the `count` teams in turn: 1, 2, 1, 2. The game ends when a turn leaves tokens with
    one team only. However a game is won, the winners' team-mates share the win and the pot, even
    those who have left the table.

    Also called: partners. Source: made up for this toolkit.
    """

    count: int = attrs.field(default=2, validator=attrs.validators.ge(2))

    @hookimpl
    def on_setup(self, setup: Setup) -> None:
        if self.count > setup.players:
            raise ValueError(f"{setup.players} players cannot make {self.count} teams.")

    @hookimpl
    def on_game_start(self, game: Game) -> None:
        game.group("players").each(self._join_team)

    @hookimpl(trylast=True)  # So that another rule's ending stands.
    def on_hands_settled(self, game: Game) -> None:
        if game.over or (game.memory["contested"] and not game.group("ran_out")):
            return
        holders = game.group("holders")
        holder = holders.next()
        if holder and _on_teams_of([holder], holders).count == holders.count:
            game.say("Only {p}'s team has tokens.", p=holder)
            game.end(holder)
        game.memory["contested"] = 1 if holder else 0

    @hookimpl
    def edit_winners(self, game: Game, winners: list[Player]) -> Group | None:
        teams = _on_teams_of(winners, game.group("players"))
        return teams if teams.count > len(winners) else None

    @hookimpl
    def describe(self) -> str:
        return (
            f"Going round the table, players join {self.count} teams in turn. The last team with "
            "tokens wins, and team-mates share any win and the pot."
        )

    def _join_team(self, player: Player) -> None:
        player.memory["team"] = (player.seat - 1) % self.count


def _on_teams_of(members: list[Player], among: Group) -> Group:
    return among.where(lambda p: any(p.memory["team"] == m.memory["team"] for m in members))
