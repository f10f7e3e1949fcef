"""Which terms of the game in a clause may be part of an order, however the clause was read.

A term stands out if its clause has another that it goes with, and jargon does in a short remark of its own.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rangecard.play.fight import Combatant
from rangecard.play.posts.cast import Cast
from rangecard.play.posts.moods import Doer, Mood, Said
from rangecard.play.posts.names import Fit
from rangecard.play.posts.parts import DIRECTIONS
from rangecard.play.posts.sentences import Clause
from rangecard.play.posts.signs import FIGURES, Sign

_OBJECTS = ("", "object", "at", "on", "to", "toward", "up_to", "from")
_AIMED = ("object", "at", "on")
_GOES_WITH = {
    "target": "attack weapon details places deed",
    "way": "move weapon attack",
    "sent": "",
    "weapon": "target",
    "attack": "target weapon details",
    "move": "way figure",
    "places": "attack target",
    "details": "attack target weapon details deed",
    "deed": "deed details figure",
    "figure": "move",
}
"""For each role of a term, those that make it look like an order if they are in its clause."""


class _Term(NamedTuple):
    role: str
    keys: Sequence[str]
    """An order that has heeded it has one of these."""


def unheeded(said: Said, me: Combatant, cast: Cast, heard: set[int], amends: bool) -> Iterator[Sequence[str]]:
    """For each term that stands out, the keys of an order that would show that it was heeded."""
    clause, sentence = said.clause, said.sentence
    terms = {sign: term for sign in clause.signs if (term := _term(sign, said, me, cast))}
    is_read = any(it.span.start in heard for it in clause.signs)
    is_beside_the_order = any(sentence.start <= start < sentence.end for start in heard)
    is_now = said.mood is not Mood.PAST or is_beside_the_order
    is_mine = not (is_anothers_clause(said, me) or is_excused(said, is_beside_the_order=is_beside_the_order))
    for sign, (role, keys) in ((sign, term) for sign, term in terms.items() if term.keys):
        partners = [it for it, other in terms.items() if it is not sign and other.role in _GOES_WITH[role].split()]
        if role in ("target", "way", "sent", "weapon"):  # A later step may have dropped one that was heard.
            stands_out = (bool(partners) or role == "sent") and is_now
        elif is_read:  # `accounting` has seen to the rest.
            stands_out = bool(partners) and role == "deed" and sign.span.start not in heard and not clause.unknown
        else:
            is_a_heading = role == "figure" and not heard  # "Second 1."
            stands_out = (bool(partners) and is_now) or (_stands_alone(sign, role, said) and not is_a_heading)
        stands_out |= role == "figure" and amends and not is_read
        if role == "places" and amends and not is_read and is_mine and sign.link in ("at", "on"):
            yield ("no_attack",)  # The order may have a location, and it is not this one.
        if role == "weapon" and not is_excused(said) and _is_by_an_enemy(sign, said, me, cast):
            yield keys
        if role == "weapon" and is_mine and not (stands_out or cast.vocabulary.settings.get("fires_all")):
            yield (*keys, "chosen", "no_attack")  # The story may be all that says which one is used.
        if role == "weapon" and is_mine and sign.link == "with" and is_beside_the_order and not is_read:
            yield ("chosen", "no_attack")
        if (stands_out and is_mine) or (role == "target" and _is_run_on(sign, partners, said, me)):
            yield keys


def is_anothers_clause(said: Said, me: Combatant) -> bool:
    """Its subject is another unit, `he`, or whoever is spoken to; or the author goes on to speak for themselves."""
    clause = said.clause
    if isinstance(said.who, tuple):
        return me.name not in said.who
    is_a_command = any(it.form == "imperative" for it in clause.signs) or (clause.has("you") and not clause.has("let"))
    is_a_command &= not clause.of("details")
    is_a_phrase = all(it.link == "with" for it in clause.content)  # "Shoot they with the laser."
    is_a_foil = said.is_of_a_thing and said.is_followed_by("but")
    return said.who is Doer.OTHER and ((clause.has("he") and not is_a_phrase) or is_a_command or is_a_foil)


def is_excused(said: Said, *, is_beside_the_order: bool = False) -> bool:
    """It is denied, asked, supposed, or dated to another turn."""
    clauses = said.sentence.clauses
    signs = [sign for clause in clauses for sign in clause.signs]
    dates = (it for it in signs if not it.means("always") and "'" not in it.text)
    goes_on = is_beside_the_order and any(it.form == "plain" for it in said.clause.of("moves"))  # "Were walking."
    is_dated = any(it.means("later", "outcome") or (it.means("earlier") and not goes_on) for it in dates)
    is_dated &= said.mood is not Mood.ORDER or not any(it.is_act for it in signs)
    is_supposed = said.sentence.is_question or any(it.joint in ("if", "or") for it in clauses)
    is_supposed &= said.sentence.is_question or not (said.clause.of("defences") or said.clause.has("fate", "reroll"))
    own = [it for it in said.clause.signs if it.kind != "unit"]
    own = own[:1] if own and own[0].kind == "details" else own  # "Semi, not full" denies another thing.
    is_denied = any(it.is_negated or it.means("spare", "spared", "maybe", "says") for it in own)
    is_denied |= any(it.form == "habit" and (it.is_act or not is_beside_the_order) for it in own)
    return is_dated or is_supposed or is_denied


def _term(sign: Sign, said: Said, me: Combatant, cast: Cast) -> _Term | None:
    if sign.is_negated or sign.form == "participle" or _is_owned(said, sign):
        return None
    clause, keys = said.clause, cast.vocabulary.keys_of(sign.ideas)
    is_a_way = sign.link in ("toward", "up_to", "from") or (sign.link in ("to", "on") and clause.of("moves"))
    match sign.kind:
        case "unit" if is_a_way and _is_sent(said, me, cast) and sign in enemies_in(said, me, cast):
            return _Term("sent", naming(sign, "at"))
        case "unit" if sign.link in _OBJECTS and sign in enemies_in(said, me, cast):
            verbs = clause.after(sign)[: sign.is_russian] if is_a_way else clause.signs  # «Ближе, в Осу стреляю».
            is_attacked = sign.link in _AIMED and any(it.kind == "attacks" and not it.is_negated for it in verbs)
            return _Term("way" if is_a_way else "target", naming(sign, *["at"] * is_attacked))
        case "grammar" if sign.means("him") and (sign.link in _OBJECTS[1:] or (clause.has("light") and not sign.link)):
            return _Term("way", ("at", *DIRECTIONS)) if is_a_way else _Term("target", ("at",))
        case "weapon" if sign.fit > Fit.GUESS and (names := cast.weapons_called(me, sign.text)):
            return _Term("weapon", [f"weapon={name}" for name in names])
        case "details" if sign.means("everything") and sign.link != "near":
            return _Term("sent", ("at",))
        case "attacks":
            return _Term("attack", (*keys, "at", "hold"))
        case "moves" if not sign.means("keep", "range") or clause.of(*FIGURES):
            return _Term("move", (*DIRECTIONS, "keep", "speed"))
        case "places" | "details":
            return _Term(sign.kind, keys and (*keys, "no_attack"))
        case "aims" | "deeds" | "defences" | "care" | "flags" if not sign.means("draw", "still"):
            return _Term("deed", keys)
        case "number" | "length" | "speed" if sign.text[0].isdecimal() and not said.is_a_modifier(sign):
            return _Term("figure", [f"{key}={sign.value}" for key in ("speed", "keep", "distance", "shots")])
    return None


def _is_by_an_enemy(weapon: Sign, said: Said, me: Combatant, cast: Cast) -> bool:
    """Whoever seems to use it, the clause names an enemy who has no such weapon: `Anvil gets the torpedo`."""
    enemies = enemies_in(said, me, cast)
    owners = [name for it in enemies if it.link not in _AIMED for name in it.value]
    is_theirs = any(cast.weapons_called(cast.units[name], weapon.text) for name in owners[:8])
    others = said.who if isinstance(said.who, tuple) and me.name not in said.who else ()
    is_a_friends = any(not cast.are_enemies(name, me.name) for name in others[:1])
    return bool(enemies) and not (is_theirs or is_a_friends or said.mood is Mood.PAST)


def _is_sent(said: Said, me: Combatant, cast: Cast) -> bool:
    """It may be a weapon that goes toward the enemy: `I take a grenade, and send it toward Voss`."""
    clause = said.clause
    is_armed = any(weapons_in(it, me, cast) for it in said.sentence.clauses if it.signs[0].span <= clause.signs[0].span)
    goes = any(it.form != "plain" or not clause.has("light") for it in clause.of("moves"))
    return is_armed and not goes and (clause.has("him", "light") or bool(cast.vocabulary.settings.get("fires_all")))


def _stands_alone(sign: Sign, role: str, said: Said) -> bool:
    """Whether it may be a part of the order with no other term beside it."""
    clause = said.clause
    others = len(clause.of("unknown", "inert"))
    if said.who is Doer.OTHER and not said.is_of_a_thing:
        return False
    if role == "figure":  # `spd 120`
        return [it.kind for it in clause.signs] == ["unknown", sign.kind] and " " in said.words
    if role == "places":  # `It is the head`
        return not others and (sign.link in ("at", "on") or clause.has("is"))
    is_stated = clause.has("is") and (not others or sign is clause.signs[-1])  # "The selector is on semi."
    is_done = said.mood is not Mood.ORDER and (sign.form in ("first", "past") or not others)
    is_jargon = role in ("details", "deed") and not sign.is_everyday
    is_its_head = role == "details" and sign is clause.signs[0] and said.mood is Mood.ORDER and others < 2
    return is_jargon and (is_stated or is_its_head or (is_done and not said.is_of_a_thing))


def _is_run_on(target: Sign, partners: Sequence[Sign], said: Said, me: Combatant) -> bool:
    """An order with no verb may be run into any talk: `he missed again laser at Anvil`."""
    before = [it for it in said.clause.before(target) if it.kind not in ("links", "moves", "unknown")]
    is_bare = any(it in partners and not it.is_act for it in before[-1:]) and target.link in ("at", "on")
    is_led = any(it.is_act or it.means("the", "my", "his", "light") for it in before[-2:-1])
    is_ruled_out = any(it.has("later", "maybe") or it.joint in ("if", "or") for it in said.sentence.clauses)
    is_ruled_out |= said.sentence.is_question
    return is_bare and said.who in (Doer.OTHER, (me.name,)) and not (is_led or is_ruled_out)


def _is_owned(said: Said, sign: Sign) -> bool:
    """`My leg`, «в руках», `his evasion`."""
    is_where = sign.word is not None and bool(sign.word.cases) and sign.word.cases.isdisjoint(("nomn", "accs", "datv"))
    owners = said.clause.before(sign)[-1:]
    if sign.kind != "places":
        return sign.is_act and any(it.means("his") for it in owners)
    return any(it.means("my") for it in owners) or is_where or sign.link in ("with", "near")


def enemies_in(said: Said, me: Combatant, cast: Cast) -> list[Sign]:
    named = (it for it in said.clause.of("unit") if (it.fit > Fit.GUESS or it.link) and not it.is_negated)
    named = (it for it in named if len(it.value) == 1 or not said.clause.of("choices"))  # "The nearest thug."
    return [it for it in named if any(cast.are_enemies(name, me.name) for name in it.value)]


def weapons_in(clause: Clause, me: Combatant, cast: Cast) -> list[list[str]]:
    """For each of the unit's own weapons that is mentioned, the names that it may be."""
    return [names for it in clause.of("weapon") if it.fit > Fit.GUESS and (names := cast.weapons_called(me, it.text))]


def naming(enemy: Sign, *keys: str) -> list[str]:
    return [f"{key}={name}" for key in keys or ("at", "toward", "away") for name in sorted(enemy.value)[:50]]
