"""The last check: what a post mentions is compared with what its order says, and whatever is left over is a question.

It does not trust the steps that tell an order from talk. `terms` finds most mentions, and those that take more than one
clause to see are found here.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rangecard.play.fight import Combatant
from rangecard.play.posts import parts
from rangecard.play.posts.cast import Cast
from rangecard.play.posts.moods import Mood, Said
from rangecard.play.posts.parts import DIRECTIONS, Doubt, Part, doubt
from rangecard.play.posts.sentences import Clause
from rangecard.play.posts.terms import enemies_in, is_anothers_clause, is_excused, naming, unheeded, weapons_in

_HIM = ("him", "them", "that one", "его", "её", "их", "нему", "ней", "ним", "него")


def loose_ends(said: Sequence[Said], given: Sequence[Part], me: Combatant, cast: Cast, amends: bool) -> Iterator[Doubt]:
    """A doubt for each mention, with what an order must say to settle it. `given` is all that was made of `said`."""
    places = {part.place for part in given if part.kind != "stray"}
    is_retargeted = amends and any(part.gives("at", *DIRECTIONS) for part in given)
    for each in said:
        sentence, clause = each.sentence, each.clause
        heard = {start for line, start in places if line == sentence.line.number}
        wanted = list(unheeded(each, me, cast, heard, amends))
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
        for enemy in enemies_in(each, me, cast) if (amends or is_a_name or is_the_target) and not is_aside else ():
            wanted += [naming(enemy)] if enemy.link in ("at", "on") or is_the_target or not is_retargeted else []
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
    names_an_enemy = any(enemies_in(it, me, cast) for it in post)
    for said in post:
        clause, weapons = said.clause, weapons_in(said.clause, me, cast)
        is_anothers = clause.has("me", "is") or (is_anothers_clause(said, me) and not (clause.has("he") and weapons))
        has_a_means = weapons or clause.of("details") or any(it.form == "first" for it in clause.signs if it.is_act)
        may_be_elsewhere = is_terse or any(it.means("him") and it.link in ("at", "on") for it in clause.signs)
        has_an_enemy = has_a_means and ((names_an_enemy and may_be_elsewhere) or enemies_in(said, me, cast))
        if has_an_enemy and not (is_anothers or is_excused(said)):
            yield said


def _attacks_in_vain(clause: Clause) -> bool:
    """It ends in a Japanese attack on something that is not understood: 「生意気な方を撃つ」."""
    last = clause.signs[-1]
    is_done = last.kind == "attacks" and last.is_japanese and not (last.is_negated or last.form)
    return is_done and any(it.link in ("object", "on") for it in clause.unknown)
