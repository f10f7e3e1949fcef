"""Those who are left of a fight, as a roster for the next."""

from itertools import combinations
from typing import Any

from rangecard.core.errors import Forbidden
from rangecard.core.points import POINT
from rangecard.play import say
from rangecard.play.fight import Combatant, Fight

NO_SURVIVORS = say("no_survivors", "Nobody is left to go on to another fight.")

_MOST_WITH_OWN_RANGES = 20


def survivors(fight: Fight, side: str | None = None) -> dict[str, Any]:
    """With their wounds and ammunition, and where they stand. One who fled is among them."""
    lasting = [(each, fight.play.lasting(each.fighter, fight.rules)) for each in fight.combatants.values()]
    left = [each._replace(state=state) for each, state in lasting if state is not None and side in (None, each.side)]
    if not left:
        raise Forbidden(NO_SURVIVORS)
    return {
        "system": fight.system.name,
        **_rules(fight),
        **_ranges(fight, left),
        "unit": [_unit(fight, it) for it in left],
    }


def _rules(fight: Fight) -> dict[str, Any]:
    """House rules go on. A rule that the fight was too old for comes in."""
    ruleset, base = fight.ruleset, (fight.ruleset.base or fight.ruleset).name
    table: dict[str, Any] = {} if base == fight.system.standard_rules else {"extends": base}
    for dotted in ruleset.changes:
        *path, last = dotted.split(".")
        inner = table
        for key in path:
            inner = inner.setdefault(key, {})
        inner[last] = ruleset.setting(dotted)
    return {"rules": table} if table else {}


def _ranges(fight: Fight, left: list[Combatant]) -> dict[str, Any]:
    """`join` takes ranges between pairs, but no `range` for all."""
    if fight.has_map or len(left) < 2:
        return {}
    if len(left) > _MOST_WITH_OWN_RANGES:
        return {"range": str(fight.length(fight.between(*left[:2]).straight))}
    pairs = ((first, second, fight.between(first, second).straight) for first, second in combinations(left, 2))
    return {"ranges": [{"between": [a.name, b.name], "range": str(fight.length(range))} for a, b, range in pairs]}


def _unit(fight: Fight, me: Combatant) -> dict[str, Any]:
    fresh, state = (each.model_dump(mode="json") for each in (fight.play.fresh(me.unit, fight.rules), me.state))
    placing = {
        "position": me.position and POINT.write(me.position),
        "secret": list(me.secret),
        "state": {key: "none" if value is None else value for key, value in state.items() if value != fresh[key]},
    }
    return {"name": me.name, "side": me.side, **me.unit.written(), **{key: it for key, it in placing.items() if it}}
