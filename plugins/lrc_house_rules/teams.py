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
        players = game.group("players")
        players.each(self._join_team)
        game.memory["largest team"] = (players.count + self.count - 1) // self.count

    @hookimpl(trylast=True)  # So that another rule's ending stands.
    def on_hands_settled(self, game: Game) -> None:
        largest = game.memory["largest team"]
        if game.over or game.holders_up_to(largest + 1) > largest:
            return
        holders = game.group("holders")
        lowest, highest = -holders.most("minus team"), holders.most("team")
        if lowest == highest and (holder := holders.next()):
            game.say("Only {p}'s team has tokens.", p=holder)
            game.end(holder)

    @hookimpl
    def edit_winners(self, game: Game, winners: list[Player]) -> Group | None:
        teams = game.group("players").where(
            lambda p: any(p.memory["team"] == winner.memory["team"] for winner in winners)
        )
        return teams if teams.count > len(winners) else None

    @hookimpl(specname="edit_winners", trylast=True)  # For winners whom a later rule names.
    def edit_winners_again(self, game: Game, winners: list[Player]) -> Group | None:
        return self.edit_winners(game, winners)

    @hookimpl
    def describe(self) -> str:
        return (
            f"Going round the table, players join {self.count} teams in turn. The last team with "
            "tokens wins, and team-mates share any win and the pot."
        )

    def _join_team(self, player: Player) -> None:
        team = (player.seat - 1) % self.count
        player.memory["team"], player.memory["minus team"] = team, -team
