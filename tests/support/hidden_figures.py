"""Checks a system's `secrets` by changing each hidden figure, and seeing which odds change with it."""

from rangecard.dice import SeededDice, roll
from rangecard.play.orders import checked
from rangecard.play.roster import read_roster
from rangecard.play.secrecy import GAME_MASTER, Viewer, redacted
from rangecard.systems.turns import Tells


class _Dice:
    def roll(self, chance, round, who, slot, target):
        return roll(chance, SeededDice("0"))


def assert_kept(system, rules, open_unit, hiding, secret, changes):
    """Each of `changes` gives `hiding` other values for figures that `secret` hides."""
    rosters = [{"system": system, "unit": [open_unit, hiding | change | {"secret": [secret]}]} for change in changes]
    fights = [read_roster(roster, rules).played(_Dice()) for roster in rosters]
    declared = fights[0].play.secrets[secret]
    player = Viewer(open_unit["side"])
    seen = [redacted(fight, player) for fight in fights]

    shots_at = [_odds(fight, open_unit, hiding, GAME_MASTER) for fight in fights]
    own_shots = [_odds(fight, hiding, open_unit, GAME_MASTER) for fight in fights]
    assert not (_alike(shots_at) and _alike(own_shots)), "the changes change nothing"
    assert Tells.OWN_SHOTS in declared.tells or _alike(own_shots)
    assert Tells.SHOTS_AT in declared.tells or _alike([odds["hit"] for odds in shots_at])
    assert Tells.SHOTS_AT in declared.tells or Tells.HARM in declared.tells or _alike(shots_at)
    if Tells.HARM in declared.tells:
        for id in declared.spares:
            assert _alike([odds.get(id) for odds in shots_at]), id
    if Tells.HARM in declared.tells and Tells.SHOTS_AT not in declared.tells:
        for id, value in _odds(seen[0], open_unit, hiding, player).items():
            assert id not in declared.spares or value == shots_at[0][id], id

    def status(fight):
        return {fact.id: fact.value for fact in fight.play.status(fight.named(hiding["name"]).fighter, fight.rules)}

    for whole, known in zip(fights, seen, strict=True):
        assert status(known) == status(seen[0])
        assert status(known).items() <= status(whole).items()


def _odds(fight, attacker, defender, viewer):
    attack = checked(fight, fight.named(attacker["name"]), {"at": defender["name"]}, viewer).shots[0].attack
    chances = {question.id: attack.chance(question) for question in attack.questions}
    return chances | {amount.id: dict(attack.odds(amount)) for amount in attack.amounts}


def _alike(values):
    return all(value == values[0] for value in values)
