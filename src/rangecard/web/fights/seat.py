"""A caller's place at one fight: whether their link still fits it, and whose eyes they may look through."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rangecard.api.fights.fight_file import FightFile
from rangecard.core.errors import Malformed
from rangecard.play.secrecy import EVERYBODY, GAME_MASTER, Viewer
from rangecard.store.database import transaction
from rangecard.store.ledger import Ledger
from rangecard.web.fights import say
from rangecard.web.fights.folder import Folder
from rangecard.web.refusals import Denied, NotFound

NO_ENTRY = say("no_entry", "This link does not open this fight. Ask the game master for a new one.")
NOT_FOR_PLAYERS = say("not_for_players", "Only the game master can do this.")
ONE_VIEWER = say("one_viewer", "Give only one of gm, players and for.")


class Player(NamedTuple):
    """What a player's link stands for."""

    fight_id: str
    side: str


@dataclass(frozen=True)
class Seat:
    name: str
    path: Path
    viewer: Viewer
    fight_id: str
    revision: int
    is_practice: bool

    @classmethod
    def taken(cls, folder: Folder, name: str, player: Player | None) -> "Seat":
        """With no `player`, it is the game master's."""
        try:
            path = folder.existing(name)
        except NotFound:
            if player:
                raise Denied(NO_ENTRY) from None
            raise
        with transaction(path, writes=False) as database:
            ledger = Ledger(database)
            practice = ledger.header["seed"] is not None
            # All practice fights share an id, and are told apart by how they began.
            fight_id = ledger.opening(1)["head"] if practice else ledger.header["id"]
            if player and player.fight_id != fight_id:
                raise Denied(NO_ENTRY)
            return cls(name, path, Viewer(player.side) if player else GAME_MASTER, fight_id, ledger.revision, practice)

    @property
    def file(self) -> FightFile:
        return FightFile(self.path)

    def require_game_master(self, field: str) -> None:
        if not self.viewer.is_game_master:
            raise Denied(NOT_FOR_PLAYERS, field=field)

    def reader(self, usual: Viewer, gm: bool, players: bool, side: str | None) -> Viewer:
        """Who an answer is for. `usual` is what the game master gets unasked."""
        if gm + players + bool(side) > 1:
            raise Malformed(ONE_VIEWER)
        if gm:
            self.require_game_master("gm")
            return GAME_MASTER
        if side and side != self.viewer.side:
            self.require_game_master("for")
            return self.file.side(side)
        return EVERYBODY if players else usual if self.viewer.is_game_master else self.viewer
