"""What is worth asking about an attack, and what a rolled one comes to."""

from collections.abc import Iterator

from rangecard.dice import shared
from rangecard.systems import phrases
from rangecard.systems.attack import Amount, Fact, Question
from rangecard.systems.d100 import say
from rangecard.systems.d100.criticals import criticals_of, level_at
from rangecard.systems.d100.names import LOCATIONS
from rangecard.systems.d100.places import WAYS
from rangecard.systems.d100.records import NEVER, Harm
from rangecard.systems.d100.shot import D100Shot
from rangecard.systems.d100.volley import Volley

OUTCOMES = say.terms(
    "outcome",
    {
        "direct": "On target",
        "jam": "Jam",
        "overheat": "Overheats",
        "damaged": "Does damage",
        "fury": "Righteous Fury",
        "critical": "Critical damage",
        "death_test": "Must test against death",
        "dead": "Dead",
        "stunned": "Stunned",
        "hallucinating": "Hallucinating",
        "fatigue": "Fatigue",
        "prone": "Prone",
        "burning": "On fire",
        "snared": "Snared",
        "poisoned": "Poisoned",
        "crippled": "Crippled",
        "pinned": "Pinned",
        "degrees": "Degrees of success",
        "locations": "Locations",
        "rounds": "Rounds spent",
        "ammo": "Rounds left",
        "backfire": "Damage to the shooter's arm",
        "fate": "Fate point spent",
        "target_fate": "Target's fate point spent",
        "wounds": "Wounds left",
        "critical_level": "Critical level",
        "criticals": "Critical effects",
        "cover_lost": "Cover lost",
        "landing": "Lands",
        "smoke": "Rounds of smoke",
        "others_hit": "Hits on others",
        "others_damage": "Damage to others",
        "others": "Others",
    },
)
ANYONE_HIT = say("anyone_hit", "Hits someone in the arc")
FROM_FURY = say("from_fury", "{effect} from Righteous Fury")
OFF_BY = say("off_by", "{metres} m, {direction}")
OTHER_TAKES = say("other_takes", "#{number} takes {damage}")

CONDITIONS = ("stunned", "hallucinating", "fatigue", "prone", "burning", "snared", "poisoned", "crippled", "pinned")


@shared
def questions(volley: Volley) -> tuple[Question, ...]:
    return tuple(_questions(volley))


def _questions(volley: Volley) -> Iterator[Question]:
    firing, blow, victim = volley.firing, volley.blow, volley.victim
    yield Question("hit", phrases.CHANCE_TO_HIT, "struck")
    yield Question("lands", phrases.CHANCE_TO_LAND, "hits", shown=volley.dodge is not None)
    if firing.scatters or volley.crowd:
        yield Question("direct", ANYONE_HIT if volley.crowd else OUTCOMES["direct"], "direct")
    yield _whether("jam", shown=(blow.jams_on if firing.spray else firing.jams_from) != NEVER)
    if firing.overheats_from != NEVER:
        yield _whether("overheat")
    if blow.harmful:
        yield Question("damaged", OUTCOMES["damaged"], "damage")
        yield _whether("fury", shown=blow.fury_from != NEVER)
    if blow.harmful and victim.wounds_left is not None:
        yield Question("critical", OUTCOMES["critical"], "damage", above=max(0, victim.wounds_left))
        if victim.body.toughness is None:
            yield _whether("death_test")
        yield _whether("dead")
    yield from map(_whether, _conditions(volley))
    if blow.harmful or not firing.covers_an_area:
        yield from (Question(location, name, location, shown=False) for location, name in LOCATIONS.terms.items())


def amounts(volley: Volley) -> tuple[Amount, ...]:
    asked = [Amount("hits", phrases.HITS, "hits")]
    if volley.blow.harmful:
        asked.append(Amount("damage", phrases.DAMAGE, "damage"))
    if volley.others or volley.crowd:
        asked.append(Amount("others_hit", OUTCOMES["others_hit"], "others_hit"))
    if volley.others and volley.blow.harmful:
        asked.append(Amount("others_damage", OUTCOMES["others_damage"], "others_damage"))
    return tuple(asked)


def facts(harm: Harm, shot: D100Shot, volley: Volley) -> list[Fact]:
    harmful, left, rules = volley.blow.harmful, volley.victim.wounds_left, volley.rules
    placed = harmful or not volley.firing.covers_an_area
    locations = harm.locations if placed else ()
    found = [
        _if_any("degrees", harm.degrees),
        Fact("hits", phrases.HITS, harm.hits),
        _if_any("locations", locations, tuple(map(LOCATIONS, locations))),
        Fact("damage", phrases.DAMAGE, harm.damage if harmful else None, shown=harmful),
        *(_if_any(id, getattr(harm, id)) for id in ("jam", "overheat", "backfire", "fury", "fate", "target_fate")),
        Fact("rounds", OUTCOMES["rounds"], harm.rounds, shown=harm.rounds > 1),
    ]
    if shot.ammo is not None:
        found.append(Fact("ammo", OUTCOMES["ammo"], shot.ammo - harm.rounds))
    if harmful:
        effects = tuple(criticals_of(harm, left, volley.blow.type, rules))
        told = tuple(FROM_FURY(effect=effect) if effect.fury else effect for effect in effects)
        found.append(_if_any("criticals", [effect._asdict() for effect in effects], told))
        found.append(_if_any("cover_lost", min(harm.cover_lost, volley.victim.cover)))
    if harmful and left is not None:
        found.append(Fact("wounds", OUTCOMES["wounds"], max(0, left - harm.damage)))
        found.append(_if_any("critical_level", level_at(left - harm.damage, rules)))
        found += [_if_any("death_test", harm.death_test), _if_any("dead", harm.dead)]
    found += [_if_any(id, getattr(harm, id)) for id in CONDITIONS if getattr(harm, id) or id in _conditions(volley)]
    return found + list(_around(harm, volley))


def _around(harm: Harm, volley: Volley) -> Iterator[Fact]:
    for landing in harm.landing:
        told = OFF_BY(metres=landing.metres, direction=WAYS(landing.direction))
        yield Fact("landing", OUTCOMES["landing"], landing._asdict(), told)
    if volley.firing.smoke:
        yield _if_any("smoke", harm.smoke)
    if volley.others or volley.crowd:
        yield Fact("others_hit", OUTCOMES["others_hit"], harm.others_hit)
    if volley.others and volley.blow.harmful:
        others = [{"number": number, "damage": damage} for number, damage in harm.others]
        yield _if_any("others", others, tuple(OTHER_TAKES(**other) for other in others))


def _conditions(volley: Volley) -> list[str]:
    """Those that this attack can cause, and whose tests it can roll."""
    body = volley.victim.body
    caused = {
        condition
        for piece in volley.blow.effects
        for condition in piece.causes
        if condition != "prone" and (piece.tests is None or getattr(body, piece.tests) is not None)
    }
    if volley.blow.harmful and body.strength_bonus is not None:
        caused.update("prone" for piece in volley.blow.effects if "prone" in piece.causes)
    if volley.pinning and volley.pinning[0] is not None:
        caused.add("pinned")
    return [condition for condition in CONDITIONS if condition in caused]


def _whether(id: str, *, shown: bool = True) -> Question:
    return Question(id, OUTCOMES[id], id, shown=shown)


def _if_any(id: str, value: object, text: object = None) -> Fact:
    return Fact(id, OUTCOMES[id], value, text, shown=bool(value))
