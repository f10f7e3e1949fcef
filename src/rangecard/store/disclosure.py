"""The log as a player may know it. Reports and exports for players are made from these records alone."""

from rangecard.play.fight import Fight
from rangecard.play.secrecy import Viewer, hidden, keeps_secrets
from rangecard.store.records import Record
from rangecard.systems.turns import Tells

_LINES = ("target", "modifiers", "sum", "to_roll", "chance")


def is_open(record: Record, fight: Fight, viewer: Viewer) -> bool:
    """Whether no secret of any unit in the record stands in the way of its private part."""
    units = [record["public"].get(key) for key in ("unit", "at", "by")]
    return not any(keeps_secrets(fight, unit, viewer) for unit in units if unit is not None)


def known(record: Record, fight: Fight, viewer: Viewer) -> Record:
    """The record's two parts as one, holding only what the viewer may see."""
    public, private = record["public"], record["private"]
    if is_open(record, fight, viewer):
        return {"kind": record["kind"], **public, **private}
    seen = {"kind": record["kind"], **public, "hidden": True}
    if record["kind"] == "shot":
        shooter, target = hidden(fight, public["unit"], viewer), hidden(fight, public["at"], viewer)
        if Tells.OWN_SHOTS not in shooter and Tells.SHOTS_AT not in target:
            if Tells.HARM not in target:
                return {"kind": "shot", **public, **{key: part for key, part in private.items() if key != "shot"}}
            seen |= {key: private[key] for key in _LINES}
        # The other facts, and the notes on the dice, speak of margins and armour.
        plain = ("hits",) if Tells.HARM in target else ("hits", "damage")
        seen["facts"] = [fact for fact in private["facts"] if fact[0] in plain]
        seen["result"] = {id: value for id, value in private["result"].items() if id in plain}
    return seen
