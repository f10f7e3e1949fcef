"""The last check: what a post mentions is compared with what its order says, and whatever is left over is a question.

It does not trust the steps that tell an order from talk. Two terms of the game in one clause may be part of an order,
however the clause was read, and so may one term in a short remark. Only `_is_excused` lets a clause off.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rangecard.play.fight import Combatant
from rangecard.play.posts import parts
from rangecard.play.posts.cast import Cast
from rangecard.play.posts.moods import Doer, Mood, Said
from rangecard.play.posts.names import Fit
from rangecard.play.posts.parts import DIRECTIONS, Doubt, Part, doubt
from rangecard.play.posts.sentences import Clause
from rangecard.play.posts.signs import FIGURES, Sign

_HIM = ("him", "them", "that one", "его", "её", "их", "нему", "ней", "ним", "него")
_OBJECTS = ("", "object", "at", "on", "to", "toward", "up_to", "from")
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


def loose_ends(said: Sequence[Said], given: Sequence[Part], me: Combatant, cast: Cast, amends: bool) -> Iterator[Doubt]:
    """A doubt for each mention, with what an order must say to settle it. `given` is all that was made of `said`."""
    places = {part.place for part in given if part.kind != "stray"}
    is_retargeted = amends and any(part.gives("at", *DIRECTIONS) for part in given)
    for each in said:
        sentence, clause = each.sentence, each.clause
        heard = {start for line, start in places if line == sentence.line.number}
        wanted = list(_unheeded(each, me, cast, heard, amends))
        if each.mood is Mood.NONE and cast.fight.play.defences and clause.has("is") and clause.unknown:
            wanted += [("defence",)] * (clause.signs[0].kind == "defences")  # "Dodging is for cowards."
        if clause.conjunction in ("where", "куда", "где") and heard and cast.vocabulary.tells_apart(("leg", "rear")):
            wanted.append(("location", "facing", "no_attack"))  # "Where it hurts."
        if each.who == (me.name,) and each.mood is Mood.ORDER and _attacks_in_vain(clause):
            wanted.append(("at", "hold"))
        if each.mood is Mood.CONDITION and clause.has("fallen") and clause is not each.last_clause:
            wanted.append(("then", "no_attack"))  # "Once it is dead, whoever is left."
        is_a_name = [it.kind for other in sentence.clauses for it in other.content] == ["unit"]
        rest = (it for other in sentence.clauses for it in other.signs if it.span > clause.signs[-1].span)
        is_below = not heard and any(line < sentence.line.number for line, _ in places) and each.mood is not Mood.PAST
        is_the_target = clause.has("retarget") or (is_below and any(it.lower in _HIM for it in rest))
        is_the_target &= not clause.has("me", "my")
        aimless = (it for other in sentence.clauses if not other.of("unit") for it in other.of("attacks"))
        is_denied = clause.has("not") and all(it.is_negated for it in aimless)
        is_aside = clause.has("earlier", "later", "spare") or is_denied or sentence.is_question
        for enemy in _enemies(each, me, cast) if (amends or is_a_name or is_the_target) and not is_aside else ():
            wanted += [_naming(enemy)] if enemy.link in ("at", "on") or is_the_target or not is_retargeted else []
        for keys in wanted:
            yield doubt(parts.MAY_BE_TALK, each.words, is_firm=False)._replace(unless=(*keys, "leave"))


def said_by(values: Mapping[str, Any], me: Combatant, cast: Cast) -> set[str]:
    """What settles doubts: an order's keys, alone and with their values, and the weapons that go without saying."""
    chosen = ["chosen"] * ("weapon" in values)
    if "at" in values and not chosen:
        values = {**values, "weapon": cast.weapons(me)[: None if cast.vocabulary.settings.get("fires_all") else 1]}
    pairs = (f"{key}={it}" for key, value in values.items() for it in (value if isinstance(value, list) else [value]))
    return {*values, *pairs, *chosen, str(values.get("leave")), "at" if "at" in values else "no_attack"}


def seeming_orders(post: Sequence[Said], me: Combatant, cast: Cast) -> Iterator[Said]:
    """For a post in which no order was found: each clause with an enemy and a means, and nobody else to use them."""
    is_terse = not any(it.clause.of("unknown", "inert") for it in post)  # "Laser. Anvil. Two shots."
    names_an_enemy = is_terse and any(_enemies(it, me, cast) for it in post)
    for said in post:
        clause, weapons = said.clause, _weapons(said.clause, me, cast)
        is_anothers = clause.has("me", "is") or (_is_anothers(said, me) and not (clause.has("he") and weapons))
        has_a_means = weapons or clause.of("details") or any(it.form == "first" for it in clause.signs if it.is_act)
        has_an_enemy = has_a_means and (names_an_enemy or _enemies(said, me, cast))
        if has_an_enemy and not (is_anothers or _is_excused(said)):
            yield said


def _attacks_in_vain(clause: Clause) -> bool:
    """It ends in a Japanese attack on something that is not understood: 「生意気な方を撃つ」."""
    last = clause.signs[-1]
    is_done = last.kind == "attacks" and last.is_japanese and not (last.is_negated or last.form)
    return is_done and any(it.link in ("object", "on") for it in clause.unknown)


def _is_anothers(said: Said, me: Combatant) -> bool:
    """Its subject is another unit, `he`, or whoever is spoken to; or the author goes on to speak for themselves."""
    clause = said.clause
    if isinstance(said.who, tuple):
        return me.name not in said.who
    is_a_command = any(it.form == "imperative" for it in clause.signs) or (clause.has("you") and not clause.has("let"))
    is_a_foil = said.is_of_a_thing and said.is_followed_by("but")
    return said.who is Doer.OTHER and (clause.has("he") or is_a_command or is_a_foil)


def _is_excused(said: Said, *, is_beside_the_order: bool = False) -> bool:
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
    is_denied = any(it.is_negated or it.means("spare", "spared", "maybe", "says") for it in own)
    is_denied |= any(it.form == "habit" and (it.is_act or not is_beside_the_order) for it in own)
    return is_dated or is_supposed or is_denied


def _unheeded(said: Said, me: Combatant, cast: Cast, heard: set[int], amends: bool) -> Iterator[Sequence[str]]:
    """For each term that stands out, the keys of an order that would show that it was heeded."""
    clause, sentence = said.clause, said.sentence
    terms = {sign: term for sign in clause.signs if (term := _term(sign, said, me, cast))}
    is_read = any(it.span.start in heard for it in clause.signs)
    is_beside_the_order = any(sentence.start <= start < sentence.end for start in heard)
    is_now = said.mood is not Mood.PAST or is_beside_the_order
    is_mine = not (_is_anothers(said, me) or _is_excused(said, is_beside_the_order=is_beside_the_order))
    for sign, (role, keys) in ((sign, term) for sign, term in terms.items() if term.keys):
        partners = [it for it, other in terms.items() if it is not sign and other.role in _GOES_WITH[role].split()]
        if role in ("target", "way", "sent", "weapon"):  # A later step may have dropped one that was heard.
            stands_out = (bool(partners) or role == "sent") and is_now
        elif is_read:  # `accounting` has seen to the rest.
            stands_out = bool(partners) and role == "deed" and sign.span.start not in heard and not clause.unknown
        else:
            stands_out = (bool(partners) and is_now) or (
                _stands_alone(sign, role, said) and (role != "figure" or bool(heard))
            )
        stands_out |= role == "figure" and amends and not is_read
        if role == "weapon" and not _is_excused(said) and _is_by_an_enemy(sign, said, me, cast):
            yield keys
        if role == "weapon" and is_mine and not (stands_out or cast.vocabulary.settings.get("fires_all")):
            yield (*keys, "chosen", "no_attack")  # The story may be all that says which one is used.
        if (stands_out and is_mine) or (role == "target" and _is_run_on(sign, partners, said, me)):
            yield keys


def _term(sign: Sign, said: Said, me: Combatant, cast: Cast) -> _Term | None:
    if sign.is_negated or sign.form == "participle" or _is_owned(said, sign):
        return None
    clause, keys = said.clause, cast.vocabulary.keys_of(sign.ideas)
    is_a_way = sign.link in ("toward", "up_to", "from") or (sign.link in ("to", "on") and clause.of("moves"))
    match sign.kind:
        case "unit" if is_a_way and _is_sent(said, me, cast) and sign in _enemies(said, me, cast):
            return _Term("sent", _naming(sign, "at"))
        case "unit" if sign.link in _OBJECTS and sign in _enemies(said, me, cast):
            return _Term("way" if is_a_way else "target", _naming(sign))
        case "grammar" if sign.means("him") and (sign.link in _OBJECTS[1:] or (clause.has("light") and not sign.link)):
            return _Term("way", ("at", *DIRECTIONS)) if is_a_way else _Term("target", ("at",))
        case "weapon" if sign.fit > Fit.GUESS and (names := cast.weapons_called(me, sign.text)):
            return _Term("weapon", [f"weapon={name}" for name in names])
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
    names = [name for it in _enemies(said, me, cast) for name in it.value]
    is_theirs = any(cast.weapons_called(cast.units[name], weapon.text) for name in names[:8])
    is_a_friends = (
        isinstance(said.who, tuple) and me.name not in said.who and not cast.are_enemies(said.who[0], me.name)
    )
    return bool(names) and not (is_theirs or is_a_friends or said.mood is Mood.PAST)


def _is_sent(said: Said, me: Combatant, cast: Cast) -> bool:
    """It may be a weapon that goes toward the enemy: `I take a grenade, and send it toward Voss`."""
    clause = said.clause
    is_armed = any(_weapons(it, me, cast) for it in said.sentence.clauses if it.signs[0].span <= clause.signs[0].span)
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
    return is_jargon and (is_stated or (is_done and not said.is_of_a_thing))


def _is_run_on(target: Sign, partners: Sequence[Sign], said: Said, me: Combatant) -> bool:
    """An order with no verb may be run into any talk: `he missed again laser at Anvil`."""
    before = [it for it in said.clause.before(target) if it.kind not in ("links", "moves", "unknown")]
    is_bare = any(it in partners and not it.is_act for it in before[-1:]) and target.link in ("at", "on")
    is_led = any(it.is_act or it.means("the", "my", "his", "light") for it in before[-2:-1])
    is_ruled_out = any(it.has("later", "maybe") or it.joint in ("if", "or") for it in said.sentence.clauses)
    return (
        is_bare and said.who in (Doer.OTHER, (me.name,)) and not (is_led or is_ruled_out or said.sentence.is_question)
    )


def _is_owned(said: Said, sign: Sign) -> bool:
    """`My leg`, «в руках», `his evasion`."""
    is_where = sign.word is not None and bool(sign.word.cases) and sign.word.cases.isdisjoint(("nomn", "accs", "datv"))
    owners = said.clause.before(sign)[-1:]
    if sign.kind != "places":
        return sign.is_act and any(it.means("his") for it in owners)
    return any(it.means("my") for it in owners) or is_where or sign.link in ("with", "near")


def _enemies(said: Said, me: Combatant, cast: Cast) -> list[Sign]:
    named = (it for it in said.clause.of("unit") if (it.fit > Fit.GUESS or it.link) and not it.is_negated)
    named = (it for it in named if len(it.value) == 1 or not said.clause.of("choices"))  # "The nearest thug."
    return [it for it in named if any(cast.are_enemies(name, me.name) for name in it.value)]


def _weapons(clause: Clause, me: Combatant, cast: Cast) -> list[list[str]]:
    """For each of the unit's own weapons that is mentioned, the names that it may be."""
    return [names for it in clause.of("weapon") if it.fit > Fit.GUESS and (names := cast.weapons_called(me, it.text))]


def _naming(enemy: Sign, *keys: str) -> list[str]:
    return [f"{key}={name}" for key in keys or ("at", "toward", "away") for name in sorted(enemy.value)[:50]]
