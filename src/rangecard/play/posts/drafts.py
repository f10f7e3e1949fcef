"""Puts the parts that a post gives together into one order: who is fired at with what, and where the unit goes."""

from collections.abc import Sequence
from itertools import groupby

from rangecard.play.fight import Combatant
from rangecard.play.posts import parts
from rangecard.play.posts.cast import Cast
from rangecard.play.posts.meanings import Flags, flags_of
from rangecard.play.posts.parts import DIRECTIONS, Doubt, Part, doubt

_MOST_PARTS = 200
_ALL_OUT = ("all_out", "two_weapons", "shots")
"""What `with everything` may mean, where one weapon is fired at a time."""


class Draft:
    """`enemies` are those that the post names, of which an attack with no object may mean the only one."""

    def __init__(self, cast: Cast, me: Combatant, given: Sequence[Part], enemies: Sequence[str] = ()) -> None:
        self.cast = cast
        self.me = me
        self.parts = sorted(given, key=lambda part: (part.version, part.place))[:_MOST_PARTS]
        self.enemies = enemies
        self.doubts = [doubt(parts.NOT_UNDERSTOOD, part.words) for part in given[_MOST_PARTS:][:1]]
        self.fires_all = bool(cast.vocabulary.settings.get("fires_all"))

    def flags(self) -> Flags:
        if self.me.order is not None and {part.idea for part in self.parts} == {"same"}:
            return Flags(self.me.order.written(), [])
        if self._find("surrender") and not self._values("at"):  # To kneel or throw a gun down is only how it is done.
            self.doubts += [doubt(parts.CONTRADICTS, it.words) for it in self._find("reload", "defend", "aid", "run")]
            self.parts = [it for it in self.parts if it.idea == "surrender" or it.gives(*DIRECTIONS)]
        if self._find("aim"):  # In `Aim, target: Voss` the label orders no attack.
            labels = {part.place for part in self._find("retarget")}
            self.parts = [it for it in self.parts if it.kind != "attacks" or it.place not in labels]
        done = {(it.idea, it.version) for it in self._of("deeds", "defences", "details") if not it.is_conditional}
        denied = (it for it in self.parts if it.is_negated and (it.idea, it.version) in done)
        self.doubts += [doubt(parts.CONTRADICTS, it.words) for it in denied]
        self._repeat()
        self._aim()
        self._steer()
        self._arm()
        self._pair()
        self._hold()
        flags = flags_of(self.parts, self.cast)
        return flags._replace(doubts=[*self.doubts, *flags.doubts])

    def _repeat(self) -> None:
        """`The same again` stands for the last order, less what the post gives anew."""
        if not (same := self._find("same")):
            return
        if self.me.order is None:
            self.doubts.append(doubt(parts.NOT_UNDERSTOOD, same[0].words))
            return
        anew = {part.idea for part in self.parts if part.kind == "flag"}
        self.parts += [it._replace(version=-1) for it in parts_of(self.me.order.written()) if it.idea not in anew]

    def _aim(self) -> None:
        """An attack with no object is at the unit that the order moves by, or else at the only enemy that is named."""
        acts = [part for part in self._of("attacks", "aims") if part.idea not in self.cast.named_things]
        details = [part for part in self._of("details") if part.idea != "moving"]
        fired = self._values("weapon") if self.fires_all and not self._find("hold") else []
        strays = [part for part in self.parts if part.kind == "stray" and part.idea == "unit"]
        targets = self._values("at")
        for stray in (part for part in strays if part.value not in (*targets, *self._values("toward", "away"))):
            self.doubts.append(doubt(parts.NOT_UNDERSTOOD, stray.words))
            if not (targets or acts or self._values(*DIRECTIONS)):
                self.parts.append(stray._replace(kind="flag", idea="at"))
                return
        if not (targets or acts or details):
            self.doubts += [doubt(parts.NOT_UNDERSTOOD, it.words) for it in self._of("places")]
        hints = ("pronoun", "held") if self.fires_all else ("pronoun",)
        if not (targets or acts or self._find("hold") or self._find("attack", negated=True)):
            self.doubts += [doubt(parts.NOT_UNDERSTOOD, it.words) for it in self._of("stray") if it.idea in hints]
        if targets and not (acts or details or self._of("places") or self._values("weapon") or self._has_flags()):
            self.doubts.append(doubt(parts.MAY_BE_TALK, self._find("at")[0].words))
        if targets and not self._of("attacks", "aims") and (means := [it for it in self.parts if _is_a_means(it)]):
            self.parts.append(means[0]._replace(kind="attacks", idea="attack", value=None))  # "Two shots at Voss."
        if targets or not (wanting := [*acts, *details, *(it for it in self.parts if it.gives("weapon") and fired)]):
            return
        if not acts and self._find("hold"):
            return
        enemies = self.cast.enemies_of(self.me)
        moved_by = [name for name in dict.fromkeys(self._values("toward", "away")) if name in enemies or name[0] == "@"]
        is_named = len(self.enemies) == 1 and (acts or self._of("places"))
        likely = moved_by or list(self.enemies if is_named else enemies)
        if len(likely) != 1 or self._find("not_at", negated=True):
            standing = [name for name in (self.me.order.at if self.me.order else ()) if name in enemies]
            nearest = self.cast.fight.nearest_enemy(self.me)
            likely = list(dict.fromkeys([*self.enemies, *standing, *([nearest.name] if nearest else []), *likely]))
            self.doubts.append(doubt(parts.NO_TARGET, wanting[0].words, tuple(likely)))
        self.parts += [wanting[0]._replace(kind="flag", idea="at", value=name) for name in likely[:1]]

    def _steer(self) -> None:
        """Closing in and backing off, with no object, are from the target."""
        ways = [part for part in self.parts if part.gives(*DIRECTIONS)]
        keeps, moves = self._values("keep"), self._of("moves")
        targets = list(dict.fromkeys(self._values("at")))
        sense = {part.idea for part in moves if part.idea in ("toward", "away")}
        if keeps and any(part.idea == "keep" for part in moves):
            sense -= {"away"}
            moved = any(part.idea == "go" and part.words.lower() not in ("away", "подальше") for part in moves)
            ways = [it._replace(idea="toward") if it.idea == "away" and not moved else it for it in ways]
            self.parts = [*(part for part in self.parts if not part.gives(*DIRECTIONS)), *ways]
        if len({(part.idea, part.value) for part in ways}) > 1:
            self.doubts.append(doubt(parts.CONTRADICTS, ways[-1].words))
            self.parts = [part for part in self.parts if part not in ways[1:]]
        is_steered = bool(ways) and ("toward" in sense or not self._values("toward"))
        if not keeps and (unkept := [part for part in moves if part.idea in ("keep", "range")]) and not is_steered:
            self.doubts.append(doubt(parts.NOT_UNDERSTOOD, unkept[0].words))
        if ways or (self._find("flee", "charge", "move_and_attack") and not sense):
            return
        if not (moves or keeps):  # "On the way in" tells of a move that was not understood.
            unsaid = (doubt(parts.NO_DIRECTION, it.words) for it in self._find("moving"))
            self.doubts += [it._replace(unless=("manoeuvre", "move", "action")) for it in unsaid]
        about = targets or ([*self.enemies] if len(self.enemies) == 1 else [])
        if len(about) == 1 and len(sense) == 1 and not self._find("flee"):
            self.parts.append(moves[0]._replace(kind="flag", idea=sense.pop(), value=about[0]))
        elif (keeps and len(targets) == 1) or self._find("flee"):
            return
        elif unsteered := [it for it in moves if it.idea not in ("keep", "range")] or self._find("keep", "distance"):
            self.doubts.append(doubt(parts.NO_DIRECTION, unsteered[0].words))

    def _arm(self) -> None:
        """A weapon that is only mentioned, or is kept back, may still say which ones are used."""
        own, named = self.cast.weapons(self.me), self._values("weapon")
        strays = {idea: [it for it in self._of("stray") if it.idea == idea] for idea in ("held", "not_weapon", "tool")}
        spared = {part.value for part in strays["not_weapon"]}
        attacks = bool(self._values("at"))
        if not (attacks or self._find("draw", "reload", "unjam", "brace")):
            if named and (spots := self._find("to")) and not self._of("moves"):  # It may be where the weapon goes.
                self.doubts.append(doubt(parts.NOT_UNDERSTOOD, spots[0].words))
            self.parts = [part for part in self.parts if not part.gives("weapon")]
        if (thrown := self._find("throw")) and not named:
            self.doubts.append(doubt(parts.WHICH_WEAPON, thrown[0].words))
        if spared & set(named):
            self.doubts.append(doubt(parts.CONTRADICTS, strays["not_weapon"][0].words))
        if (everything := self._find("everything")) and not (self.fires_all or self._find(*_ALL_OUT)):
            self.doubts.append(doubt(parts.NOT_UNDERSTOOD, everything[0].words))
        self.doubts += [doubt(parts.NOT_UNDERSTOOD, it.words) for it in self._find("rest") if not self.fires_all]
        if not attacks or len(own) < 2:
            return
        armed = {part.clause for part in self.parts if part.gives("weapon")}  # "A full salvo of rockets" is not all.
        everything = [it for it in everything if it.kind != "attacks" or it.clause not in armed]
        if self.fires_all and everything and len(set(self._values("at"))) == 1:
            self.parts = [part for part in self.parts if not part.gives("weapon")]
            named, strays["held"] = [], []
        left = [name for name in own if name not in spared and name not in named]
        if rest := self._find("rest") if self.fires_all else []:
            self.parts += [rest[0]._replace(kind="flag", idea="weapon", value=name) for name in left]
            self.parts.sort(key=lambda part: (part.version, part.place))
        elif named:
            return
        elif spared and (self.fires_all or len(left) == 1):
            self.parts += [Part("flag", "weapon", name) for name in left]
        elif strays["tool"] or len(held := {part.value for part in strays["held"]}) > 1 or (held and self.fires_all):
            self.doubts.append(doubt(parts.WHICH_WEAPON, [*strays["tool"], *strays["held"]][0].words))
        else:
            self.parts += [Part("flag", "weapon", name) for name in held]

    def _pair(self) -> None:
        """With several targets, each weapon must have its own."""
        given = [part for part in self.parts if part.gives("at", "weapon")]
        targets = tuple(dict.fromkeys(self._values("at")))
        pairs = _paired(given) if len(targets) > 1 and self._values("weapon") else None
        if pairs and len(dict(pairs)) == len(set(pairs)):
            each = ((Part("flag", "at", at), Part("flag", "weapon", weapon)) for weapon, at in dict(pairs).items())
            flags = [part for pair in each for part in pair]
        else:
            if len(targets) > 1:
                self.doubts.insert(0, Doubt(parts.WHICH_TARGET(), targets))
            weapons = list(dict.fromkeys(self._values("weapon")))
            if len(weapons) > 1 and not self.fires_all and not self._find("two_weapons"):
                self.doubts.append(doubt(parts.WHICH_WEAPON, ", ".join(weapons)))
                weapons = weapons[-1:]
            flags = [*(Part("flag", "at", it) for it in targets[:1]), *(Part("flag", "weapon", it) for it in weapons)]
        if conditional := [part for part in given if part.is_conditional and not self._find("overwatch")]:
            self.doubts.insert(0, doubt(parts.ON_A_CONDITION, conditional[0].words, targets))
        self.parts = [*flags, *(part for part in self.parts if part not in given)]

    def _hold(self) -> None:
        held = [*self._find("hold"), *self._find("attack", negated=True)]
        stays = self._find("still") or self._find("go", negated=True)
        others = [part for part in self.parts if not part.is_negated and part.kind != "stray" and part.idea != "hold"]
        modes = [part for part in self._of("details") if part.idea != "seconds"]
        is_fired = self._values("at") and (self._of("attacks") or modes or not self._find("aim"))
        if held and is_fired and not self._find("overwatch"):
            self.doubts.append(doubt(parts.CONTRADICTS, held[0].words))
        elif held and not self._find("overwatch", "aim"):
            self.parts.append(held[0]._replace(kind="flag", idea="hold", value=True, is_negated=False))
        elif held and self._find("aim"):
            self.parts.append(held[0]._replace(kind="deeds", idea="only_aim", is_negated=False))
        elif stays and all(part.idea == "still" for part in others):
            self.parts.append(stays[0]._replace(kind="flag", idea="hold", value=True, is_negated=False))
        elif not others and (spared := self._find("not_at", negated=True)):
            self.parts.append(Part("flag", "hold", True))
            self.doubts.append(doubt(parts.MAY_BE_TALK, spared[0].words))
        if self._find("go", negated=True) and self._values(*DIRECTIONS):
            self.doubts.append(doubt(parts.CONTRADICTS, stays[0].words))

    def _has_flags(self) -> bool:
        """Whether it does more than name a unit, or corrects an order that did."""
        return any(
            part.kind in ("deeds", "defences", "moves", "attacks")
            or part.idea == "aimed"
            or (part.kind == "flag" and (part.idea != "at" or not part.clause or part.value[0] == "@"))
            for part in self.parts
        )

    def _find(self, *ideas: str, negated: bool = False) -> list[Part]:
        return [it for it in self.parts if it.idea in ideas and it.is_negated == negated and it.kind != "stray"]

    def _of(self, *kinds: str) -> list[Part]:
        return [part for part in self.parts if part.kind in kinds and not part.is_negated]

    def _values(self, *keys: str) -> list[str]:
        return [part.value for part in self.parts if part.gives(*keys) and not part.is_negated]


def parts_of(values: dict[str, object]) -> list[Part]:
    """An order that was given as flags, for a correction to change."""
    listed = {key: value if isinstance(value, list) else [value] for key, value in values.items()}
    listed |= {"to": [",".join(map(str, listed["to"]))]} if "to" in listed else {}
    each = ((key, place, value) for key, values in listed.items() for place, value in enumerate(values))
    return [Part("flag", key, value, str(value), place=(0, place)) for key, place, value in each]


def _is_a_means(part: Part) -> bool:
    return bool(part.clause) and not part.is_negated and (part.kind == "details" or part.gives("weapon"))


def _paired(given: Sequence[Part]) -> list[tuple[str, str]] | None:
    """Each weapon with its target: clause by clause or, failing that, as they take turns in the sentence."""
    clauses = [list(run) for _, run in groupby(given, key=lambda part: part.clause)]
    named = [[[it.value for it in clause if it.idea == key] for key in ("at", "weapon")] for clause in clauses]
    if all(len(set(targets)) == 1 and weapons for targets, weapons in named):
        return [(weapon, targets[0]) for targets, weapons in named for weapon in weapons]
    runs = [list(run) for _, run in groupby(given, key=lambda part: part.idea)]
    pairs = [sorted(pair, key=lambda run: run[0].idea) for pair in zip(runs[::2], runs[1::2], strict=False)]
    if len(runs) % 2 or any(len({part.value for part in at}) > 1 for at, _ in pairs):
        return None
    return [(weapon.value, at[0].value) for at, weapons in pairs for weapon in weapons]
