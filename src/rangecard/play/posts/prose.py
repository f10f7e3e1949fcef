"""Reads one author's prose: which units it gives orders to, and each statement of those orders."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from rangecard.play.fight import Combatant
from rangecard.play.posts import parts
from rangecard.play.posts.accounting import ask_about_the_rest
from rangecard.play.posts.cast import Cast, Units
from rangecard.play.posts.corrections import Version
from rangecard.play.posts.frames import ask_outside_frames
from rangecard.play.posts.guard import loose_ends, seeming_orders
from rangecard.play.posts.hearing import Heard, Hearing
from rangecard.play.posts.leftovers import hear_leftovers, hints_in
from rangecard.play.posts.markup import Line
from rangecard.play.posts.moods import Doer, Mood, Said
from rangecard.play.posts.narration import without_narration
from rangecard.play.posts.objects import hear_objects
from rangecard.play.posts.particulars import hear_particulars
from rangecard.play.posts.parts import Doubt, Part, doubt
from rangecard.play.posts.sentences import Clause, Sentence, sentences_in
from rangecard.play.posts.signs import FIGURES, Sign
from rangecard.play.posts.subjects import Narrative
from rangecard.play.posts.verbs import hear_verbs, speaks_of_the_rules
from rangecard.play.posts.vocabulary import ACTS

_MARKS = ("correction", "cancel", "instead", "addition", "amendment")
_CORRECTED = ("deeds", "defences", "weapon", "details", "places", "point", *FIGURES)
_EXCEPT = ("except", "except for", "кроме")
_BUT = ("but ", "но ", "однако", "ただし", "でも")
_WAITS = re.compile(r"(?:\w+ )?(?:wait|жд|подожд|выжид)", re.IGNORECASE)
_NO = re.compile(r"нет|\bno\b|wait|стоп", re.IGNORECASE)
_TELLING = ("unit", "weapon", "details", "point", "number", "length")
_REMEMBERED = 4
"""How many names back a pronoun may reach."""


@dataclass
class _Stretch:
    """The clauses from one correction to the next."""

    marks: set[str] = field(default_factory=set)
    said: list[Said] = field(default_factory=list)

    @property
    def says_anything(self) -> bool:
        return any(each.clause.of(*ACTS, *_TELLING, "flags", "places") for each in self.said)


def versions_in(lines: Sequence[Line], cast: Cast, author: Units) -> list[tuple[Units, Version]]:
    """The units are empty for an order whose author is not known. Speech is asked about, unless it names the means."""
    prose = _Prose(cast, author, sentences_in(lines, cast))
    found = prose.versions()
    if not found and any(line.is_spoken or set('"«「') & set(line.text) for line in lines):
        for units, version in _Prose(cast, author, sentences_in(lines, cast, with_speech=True)).versions():
            if version.has("at", "toward", "away", "surrender", "flee") and (units == author or not version.doubts):
                version.doubts += [] if version.has("weapon") and author else [Doubt(parts.ONLY_SPOKEN())]
                found.append((units, version))
    if len(author) == 1 and not any(version.parts for _, version in found):
        unread = seeming_orders(prose.said, cast.units[author[0]], cast)
        found += [(author, Version(it.sentence.line, doubts=[doubt(parts.MAY_BE_TALK, it.words)])) for it in unread][:1]
    return found


class _Prose:
    def __init__(self, cast: Cast, author: Units, sentences: Sequence[Sentence]) -> None:
        self.cast, self.author = cast, author
        self.said = list(Narrative(cast, author).said_in(sentences))
        self._watches = any(it.clause.has("overwatch") and it.who is not Doer.OTHER for it in self.said)
        self._is_talk = any(it.sentence.is_question or it.clause.has("outcome") for it in self.said)
        by_sentence = list(_by_sentence(self.said))
        self._is_talk |= any(speaks_of_the_rules(said[0]) for said in by_sentence)
        self._conditions = {
            id(said[0].sentence): [it for it in said if it.mood is Mood.CONDITION] for said in by_sentence
        }
        self._earlier: dict[int, list[Sign]] = {}
        named: list[Sign] = []
        for sentence in sentences:
            self._earlier[id(sentence)] = named[-_REMEMBERED:]
            named += [sign for clause in sentence.clauses for sign in clause.of("unit")]
        told = (sign for it in sentences if not it.is_question for clause in it.clauses for sign in clause.of("unit"))
        self._named = list(dict.fromkeys(name for sign in told for name in sorted(sign.value)[:8]))

    def versions(self) -> list[tuple[Units, Version]]:
        found = []
        for stretch in _stretches(self.said):
            doers = list(self._by_doer(stretch.said))
            if stretch.marks and self.author and not any(set(units) & set(self.author) for units, _ in doers):
                doers.append((self.author, []))  # It may still name another target.
            versions = ((units, self._version(units, said, stretch)) for units, said in doers)
            found += [(units, version) for units, version in versions if version is not None]
        for denied, sign in ((it, sign) for it in self.said for sign in it.clause.of("unit") if sign.is_negated):
            for _, version in found[-1:] if len(denied.clause.content) == 1 and not sign.tail.startswith("の") else ():
                if any(part.gives("at") and {part.value} == sign.value for part in version.parts):  # "Not Anvil."
                    version.doubts.append(doubt(parts.CONTRADICTS, denied.words))
        for each in (it for it in self.said if found and _takes_it_back(it, found[-1][1])):
            found[-1][1].doubts.append(doubt(parts.UNSURE, each.sentence.text, is_firm=False))
        if pending := next((it for it in self.said if it.clause.has("pending") and not _is_in_a_story(it)), None):
            for _, version in (it for it in found if it[1].parts):
                version.doubts.append(doubt(parts.UNSURE, pending.sentence.text))
        return found

    def _by_doer(self, said: Sequence[Said]) -> Iterator[tuple[Units, list[Said]]]:
        """Each unit has all that is said of it, alone or with others. Those with the same clauses go together."""
        own: dict[str, list[Said]] = {}
        latest: Units = ()
        for each in said:
            units = latest if own and self._is_an_afterthought(each.sentence) else _doers(each)
            is_likewise = bool(latest and latest[0] and units and units[0]) and _does_likewise(each.clause)
            for unit in units:
                is_a_comrade = is_likewise and unit not in latest and not self.cast.are_enemies(unit, latest[0])
                own.setdefault(unit, []).extend(own[latest[0]] if is_a_comrade else [each])
            latest = units or latest
        alike: dict[tuple[Said, ...], list[str]] = {}
        for unit, its in own.items():
            alike.setdefault(tuple(its), []).append(unit)
        return ((tuple(filter(None, units)), list(its)) for its, units in alike.items())

    def _version(self, units: Units, said: Sequence[Said], stretch: _Stretch) -> Version | None:
        marks = frozenset(stretch.marks)
        if (me := self.cast.units[units[0]] if units else self._stand_in(said)) is None:
            return None
        heard = self._order_in(me, said)
        clauses = {part.clause for part in heard.parts}
        telling = [each for each in said if id(each.clause) in clauses]
        if not _may_be_an_order(heard, said, telling, is_a_correction=bool(marks)):
            ends, line = list(loose_ends(stretch.said, (), me, self.cast, amends=True)), stretch.said[0].sentence.line
            return _unread_correction(line, said, ends, marks) if units and marks else None
        if any(each.is_a_guess for each in telling):
            heard.doubts.append(Doubt(parts.WHOSE()))
        is_a_plea = any(sign.form == "imperative" and sign.is_negated for it in telling for sign in it.clause.signs)
        refrains = bool(heard.parts) and all(part.is_negated and part.idea == "attack" for part in heard.parts)
        if is_a_plea or (self._is_talk and refrains):
            heard.doubts += [doubt(parts.MAY_BE_TALK, each.words) for each in telling[:1]]
        heard.doubts += loose_ends(stretch.said, heard.parts, me, self.cast, amends="correction" in marks)
        sure = {part.clause for part in heard.parts if part.kind != "stray"}
        line = next((each for each in telling if id(each.clause) in sure), said[0]).sentence.line
        has_pronouns = any(each.clause.has("he", "him") for each in telling)
        named = self._named if not telling or any(it.mood is not Mood.PAST for it in telling) else ()
        enemies = tuple(name for name in named if self.cast.are_enemies(name, me.name))
        return Version(line, heard.parts, heard.doubts, marks, enemies, has_pronouns)

    def _order_in(self, me: Combatant, said: Sequence[Said]) -> Heard:
        """The present counts before the past, and what is set apart as the order before narration."""
        sentences = _by_sentence(said)
        heard = [self._heard(me, each, is_a_story=False) for each in sentences]
        is_told_in_the_past = any(it.mood is Mood.PAST for it in said) and not self._is_talk
        present = [part for it in heard if it.is_plain and it.has_an_act for part in it.parts]
        only_refrains = all(it.is_negated or it.idea in ("hold", "still") for it in present)
        is_named = any(sign.link == "subject" for it in said for sign in it.clause.of("unit"))
        if is_told_in_the_past and (not present or (only_refrains and is_named)):
            heard = [self._heard(me, each, is_a_story=True) for each in sentences]
        whole = without_narration(sentences, heard, self.cast.vocabulary)
        done = Counter(part.idea for part in whole.parts if part.kind != "stray" and not part.is_negated)
        done["attack"] += sum(part.gives("at") for part in whole.parts)
        unclear = Counter(each.idea for each in whole.doubts if each.idea)
        whole.doubts = [each for each in whole.doubts if not each.idea or done[each.idea] <= unclear[each.idea]]
        given = {(part.idea, part.value, part.is_negated) for part in whole.parts}
        unsure = [it for it in whole.hedged if it.kind != "stray" and (it.idea, it.value, it.is_negated) not in given]
        if unsure:
            whole.doubts.append(doubt(parts.UNSURE, unsure[0].words))
            whole.parts += [] if whole.has_an_act else whole.hedged
        return whole

    def _heard(self, me: Combatant, said: Sequence[Said], *, is_a_story: bool) -> Heard:
        """One sentence's parts."""
        sentence = said[0].sentence
        earlier, conditions = self._earlier[id(sentence)], self._conditions[id(sentence)]
        moods = [Mood.ORDER, Mood.CONDITIONAL, *([Mood.PAST] if is_a_story or _mixes_tenses(said) else [])]
        heard = _hear(Hearing(self.cast, me, [it for it in said if it.mood in moods], earlier, conditions))
        for each in () if sentence.is_question else said:
            heard.hints += hints_in(each, self.cast.vocabulary, is_an_order=each.mood in moods)
        if Mood.PAST not in moods and heard.is_plain and heard.has_an_act:  # «Подошёл к Барону, стреляю».
            past = _hear(Hearing(self.cast, me, [it for it in said if it.mood is Mood.PAST], earlier))
            ideas = {it.idea for it in heard.parts} | {"at", "weapon", "draw"}
            told = (it for it in past.parts if it.kind in ("flag", "deeds", "defences") and not it.is_negated)
            heard.doubts += [doubt(parts.MAY_BE_TALK, sentence.text) for it in told if it.idea not in ideas]
        is_answered = any(it.mood is Mood.CONDITIONAL for it in said)
        if self._watches or not is_answered:
            heard.parts += _within_conditions(conditions, watches=self._watches)
        if hedged := [it for it in said if it.mood is Mood.HEDGED]:
            unsure = _hear(Hearing(self.cast, me, hedged, earlier))
            is_telling = any(it.clause.of(*ACTS, *_TELLING) for it in said)
            if hedged[0].clause.joint == "or" and any(it.clause.content for it in hedged) and is_telling:
                heard.doubts.append(doubt(parts.EITHER, sentence.text, is_firm=unsure.is_plain))
            if unsure.is_plain and (unsure.has_an_act or any(it.kind == "defences" for it in unsure.parts)):
                heard.hedged += [part._replace(words=sentence.text) for part in unsure.parts]
        is_an_exception = bool(conditions) and sentence.text.lower().startswith(_BUT)
        is_an_afterthought = is_an_exception or self._is_an_afterthought(sentence)
        is_an_afterthought &= not heard.parts and not self._watches
        if (is_an_afterthought and _speaks_of_the_fight(conditions)) or any(it.clause.joint == "else" for it in said):
            defends = bool(heard.parts) and all(it.kind == "defences" or it.gives("defence") for it in heard.parts)
            unless = ("hold",) if _WAITS.match(sentence.text) else ()  # It says why the unit holds its fire.
            question = doubt(parts.ON_A_CONDITION, sentence.text, is_firm=False)._replace(unless=unless)
            heard.doubts += [] if defends else [question]
        return heard

    def _is_an_afterthought(self, sentence: Sentence) -> bool:
        """A condition that is a sentence by itself: `But only if he stays in range.`"""
        return len(self._conditions[id(sentence)]) == len(sentence.clauses)

    def _stand_in(self, said: Sequence[Said]) -> Combatant | None:
        """For an unknown author, a unit by which to tell whether there is an order: an enemy of whoever is named."""
        named = [min(sign.value) for each in said for sign in each.clause.of("unit")]
        fitting = (it for it in self.cast.fight.active() if not named or self.cast.are_enemies(it.name, named[0]))
        return next(fitting, None)


def _doers(said: Said) -> Units:
    """An unknown author has an empty name. A group leaves out whoever is excepted: «все, кроме Осы»."""
    if not isinstance(said.who, tuple):
        return ("",) if said.who is Doer.AUTHOR else ()
    pairs = (pair for clause in said.sentence.clauses for pair in pairwise(clause.signs))
    excepted = {name for word, it in pairs if word.lower in _EXCEPT and it.kind == "unit" for name in it.value}
    return tuple(unit for unit in said.who if unit not in excepted)


def _does_likewise(clause: Clause) -> bool:
    """`Ben too`, «Оса делает то же самое»."""
    is_bare = all(it.link == "subject" or it.means("same", "light") for it in clause.content)
    is_the_same = clause.has("also") or (clause.has("same") and clause.has("light"))
    return is_bare and is_the_same and bool(clause.of("unit"))


def _hear(hearing: Hearing) -> Heard:
    hear_objects(hearing)
    hear_verbs(hearing)
    hear_particulars(hearing)
    hear_leftovers(hearing)
    ask_about_the_rest(hearing)
    ask_outside_frames(hearing)
    hearing.heard.doubts += hearing.loose if hearing.heard.is_plain else []
    return hearing.heard


def _may_be_an_order(heard: Heard, said: Sequence[Said], telling: Sequence[Said], *, is_a_correction: bool) -> bool:
    """Anything else is chatter. `telling` are the clauses that gave its parts."""
    if (heard.is_plain and heard.parts) or any(each.is_firm for each in heard.doubts):
        return True
    if is_a_correction and telling and not any(each.clause.unknown for each in telling):
        return True
    is_armed = {"weapon", "unit"} <= {part.idea for part in heard.parts}
    is_armed |= any(part.idea == "shots" for part in heard.parts) and any(it.clause.of("unit") for it in said)
    is_own = len(said) == 1 or is_armed or any(each.is_first_person for each in said)
    kinds = ("attacks", "aims", "moves", "details", "places")
    hints = any(part.kind in kinds or part.idea in ("weapon", "unit") for part in heard.parts)
    return hints and is_own and all(len(each.clause.unknown) < 3 for each in said)


def _unread_correction(line: Line, said: Sequence[Said], doubts: list[Doubt], marks: frozenset[str]) -> Version | None:
    """It may take the order back, or change it in words that are not understood."""
    if "cancel" in marks and said:
        return Version(line, marks=marks)
    for each in (it for it in said if "correction" in marks and not it.clause.has("earlier", "later", "outcome")):
        terms = [it for it in each.clause.of(*_CORRECTED) if it.is_act or not it.is_negated]
        most = 0 if all(it.kind == "number" for it in terms) else 1 if each.clause.has("is") else 2
        if terms and len(each.clause.unknown) <= most:
            doubts.append(doubt(parts.NOT_UNDERSTOOD, each.words, is_firm=False))
    return Version(line, doubts=doubts, marks=marks) if doubts else None


def _takes_it_back(said: Said, order: Version) -> bool:
    """A later sentence denies or corrects, and does not say what: `Maybe not`, «Хотя повременю»."""
    sentence, clauses = said.sentence, said.sentence.clauses
    content = [sign for clause in clauses for sign in clause.content]
    is_later = all(it.place < (sentence.line.number, sentence.start) for it in order.parts)
    is_vague = len(content) < 3 and all(it.kind in ("unknown", "inert", "grammar") for it in content)
    turns = said.clause.has("correction") if content else said.clause.has("not") or bool(_NO.search(said.words))
    is_an_excuse = bool(content) and "correction" in order.marks  # It says why the order was corrected.
    return is_later and is_vague and turns and not is_an_excuse and not sentence.is_question


def _is_in_a_story(said: Said) -> bool:
    """«Он не считал себя героем», «письмо, на которое не ждут ответа»."""
    is_past = any(it.form in ("past", "habit") or it.lower == "did" for it in said.clause.of("grammar"))
    return (is_past and bool(said.clause.content)) or said.clause.conjunction.startswith("котор")


def _mixes_tenses(said: Sequence[Said]) -> bool:
    """A deed in the past goes with an order that it is joined to, or with a gerund: «Встал и стреляю»."""
    forms = {sign.form for it in said if it.mood is Mood.ORDER for sign in it.clause.signs if sign.is_act}
    if "plain" in forms and forms <= {"plain", ""} and any(it.mood is Mood.PAST and it.clause.of(*ACTS) for it in said):
        return any(sign.is_russian and sign.is_act for it in said for sign in it.clause.signs)
    for pair in pairwise(said):
        is_joined = pair[1].clause.joint == "and" and {it.mood for it in pair} == {Mood.ORDER, Mood.PAST}
        present = (sign for it in pair if it.mood is Mood.ORDER for sign in it.clause.signs)
        if is_joined and not pair[0].is_of_a_thing and any(sign.is_act for sign in present):
            return True
    return False


def _speaks_of_the_fight(said: Sequence[Said]) -> bool:
    now = (it.clause for it in said if not it.clause.has("earlier"))
    return any(it.of("unit", "length") or it.has("he", "him", "range") for it in now)


def _within_conditions(conditions: Sequence[Said], *, watches: bool) -> Iterator[Part]:
    """What sets off an overwatch or, where no comma ends the condition, the defence: `if attacked dodge`."""
    for said in conditions:
        for sign in said.clause.signs:
            if watches and (sign.kind == "moves" or sign.means("attack")):
                yield Part("trigger", f"on_{sign.kind}", words=sign.text, is_conditional=True)
            elif sign.kind == "defences" and said.who is not Doer.OTHER and sign.form != "third":
                for idea in sign.ideas:
                    yield Part(sign.kind, idea, words=sign.text, is_negated=sign.is_negated, is_conditional=True)


def _stretches(said: Sequence[Said]) -> list[_Stretch]:
    """A correction begins at its own clause, but `instead` reaches back to the start of its sentence."""
    stretches = [_Stretch()]
    for sentence in _by_sentence(said):
        for each in sentence:
            last, clause, clauses = stretches[-1], each.clause, each.sentence.clauses
            marks = {idea for sign in clause.signs if not sign.is_negated for idea in sign.ideas if idea in _MARKS}
            if clause.is_a_bare_no:
                is_midway = last.says_anything and each is not sentence[-1]
                marks |= {"correction", "instead"} if is_midway else {"correction"} if len(sentence) == 1 else set()
            if clause.joint == "or" and len(sentence) == 1 and all(it.means("not", "not_after") for it in clause.signs):
                marks.add("cancel")  # "Or not."
            terms = [it.kind for other in clauses for it in other.content]
            if clause.has("sorry") and last.says_anything and terms and set(terms) <= {*_TELLING, "places"}:
                marks |= {"correction", "instead"}  # "Sorry, the laser."
            denied = {it.ideas for it in clause.of("places", "details") if it.is_negated and len(clause.content) == 1}
            if any(it.ideas in denied and not it.is_negated for told in last.said for it in told.clause.signs):
                marks |= {"correction", "instead"}  # "Not the head, the leg."
            marks -= set() if "correction" in marks else {"instead"}
            marks -= {"correction"} if each is not sentence[0] and last.marks and not clause.content else set()
            if each is sentence[0] and any(it.has("instead") and not it.has("correction") for it in clauses):
                marks.add("instead")
            is_joined = clause.joint == "and" and not (last.says_anything or "cancel" in marks)
            is_also = clause.has("also") or any(sign.is_act and sign.tail.startswith("も") for sign in clause.signs)
            is_added = is_also and bool(last.marks or marks or not (last.says_anything or clause.of("attacks")))
            if is_joined or is_added:
                marks.add("addition")
            if marks and (marks - {"addition", "amendment"} or not last.marks) and last.says_anything:
                stretches.append(last := _Stretch())
            last.marks |= marks
            last.said.append(each)
    return stretches


def _by_sentence(said: Sequence[Said]) -> list[list[Said]]:
    return [list(run) for _, run in groupby(said, key=lambda each: id(each.sentence))]
