"""Units' states, one object for each, shared by like units. No real name is in one, so that they can be shared.

A state is a shape and some counts. A rule is asked once for a shape, and its answer serves all the counts that it does
not tell apart. States and the tables that go by them are therefore cheap to make again.
"""

from collections.abc import Callable, Hashable
from itertools import compress
from operator import is_not
from typing import Any, Generic, NamedTuple, TypeVar, cast

from rangecard.analysis.battle.counts import FIELD, SIGN, WIDTH, ZERO, Pinned, Sealed, Stretch, Whole
from rangecard.analysis.battle.score import Figures, figures_of
from rangecard.core.memo import Memo, Scratch
from rangecard.play.fight import Fight
from rangecard.systems.turns import Fighter

T = TypeVar("T")

_MOST_STRETCHES = 48
"""Looking through more answers than this would take longer than asking the rule."""
_NONE_PINNED: frozenset[str] = frozenset()


class CannotShare(Exception):
    """The rules go by a unit's name, or keep one where `Play.naming` does not say, so like units are not alike."""


class _StandIn(str):
    """A name that may be passed on and compared with another stand-in, and no more."""

    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        if type(other) is str and other:
            raise CannotShare
        return self is other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __contains__(self, part: object) -> bool:
        raise CannotShare

    def __getattribute__(self, name: str) -> Any:
        if not name.startswith("_") and hasattr(str, name):
            raise CannotShare
        return super().__getattribute__(name)


ACTOR, OTHER, ELSEWHERE = map(_StandIn, ("⟦actor⟧", "⟦other⟧", "⟦elsewhere⟧"))
"""What the rules are given for names: the unit that acts, the one that it deals with, and anyone else."""

Names = dict[str, str]
"""The real name in each of a unit's `Play.naming` attributes."""


class State:
    """A state of a `Kind` of unit. A view is a number that is 0 until it is asked for."""

    # A long run holds a hundred thousand, so only what each turn reads is kept here.
    __slots__ = ("_figures", "counts", "kind", "out", "shape", "shooter_view", "ties", "wound_view")

    def __init__(self, shape: "Shape", counts: int) -> None:
        self.kind, self.shape, self.counts = shape.kind, shape, counts
        self.out, is_watchful, minds_attacks = shape.kind.standing(self)
        self.ties = None if self.out else shape.facing
        """The same object for as long as it stays in the fight, and names the unit that it deals with in no new way."""
        if is_watchful:
            shape.kind.wary.of_moves.add(self)
        if minds_attacks:
            shape.kind.wary.of_attacks.add(self)
        self.shooter_view = self.wound_view = 0
        self._figures: Figures | None = None

    @property
    def fighter(self) -> Fighter[Any, Any]:
        return self.shape.fighter(self.shape.read(self.counts))

    def as_target(self) -> Fighter[Any, Any]:
        return self.shape.fighter(self.shape.read(self.counts), as_target=True)

    @property
    def figures(self) -> Figures:
        if self._figures is None:
            self._figures = self.kind.figures(self)
        return self._figures

    def after(self, change: "Change") -> "State":
        shape, kept, added = change
        return shape[(self.counts & kept) + added]

    def toward(self, other: str, names: Names) -> "State":
        """The same state, for a step in which it deals with the unit of that name."""
        named = self.shape.named
        faces = names[named[0]] == other if len(named) == 1 else tuple([names[each] == other for each in named])
        shape = self.shape.turned.get(faces)
        return (self.shape.turning(faces) if shape is None else shape)[self.counts]

    def real(self, names: Names) -> Any:
        """The system's state, for a unit that has these names in it."""
        return self.shape.form(self.shape.read(self.counts) | {each: names[each] for each in self.shape.named})


class Shape(dict[int, State]):
    """All of a state but its counts, with the states that have it."""

    __slots__ = ("_values", "facing", "kind", "named", "trials", "turned")
    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __init__(self, kind: "Kind", values: dict[str, Any]) -> None:
        """`values` are those that are not a blank form's. A count's is `int`, `None`, or `object` for any other."""
        self.kind, self._values = kind, values
        self.named = tuple([name for name in kind.play.naming if values.get(name) is not None])
        """Its attributes that hold a name."""
        facing = tuple([name for name in self.named if values[name] is OTHER])
        self.facing: tuple[str, ...] = kind.one_of(facing, facing)
        """Those that hold the name of the unit that it deals with."""
        self.turned: dict[Hashable, Shape] = {}
        self.trials: list[Trial | None] = [None, None]
        """As an actor and as a target. They are kept only in a system that has no counts."""

    def __missing__(self, counts: int) -> State:
        counts = self.kind.one_of(counts, counts)
        state = self[counts] = State(self, counts)
        return state

    def read(self, counts: int) -> dict[str, Any]:
        values, numbered, read = self._values, self.kind.numbered, {}
        for name, shift in self.kind.shifts.items():
            count = (counts >> shift & FIELD) - ZERO
            read[name] = count if (sort := values.get(name)) is int else sort and numbered[count]
        return read

    def form(self, counts: dict[str, Any]) -> Any:
        return self.kind.blank.filled_with(self._values, counts)

    def fighter(self, counts: dict[str, Any], *, as_target: bool = False) -> Fighter[Any, Any]:
        if as_target:
            counts |= dict.fromkeys(self.facing, ACTOR)
        return Fighter(self.kind.other if as_target else self.kind.actor, self.form(counts))

    def turning(self, faces: bool | tuple[bool, ...]) -> "Shape":
        each = (faces,) if isinstance(faces, bool) else faces
        held = {name: OTHER if it else ELSEWHERE for name, it in zip(self.named, each, strict=True)}
        shape = self.turned[faces] = self.kind.shape(vars(self.form(held)))
        return shape


Change = tuple[Shape, int, int]
"""What a rule makes of a state: a shape, the fields of its counts that are kept, and what is then added to them."""


class Trial:
    """One asking of a rule, with stand-ins for all the counts that are not `pinned`."""

    __slots__ = ("_state", "_stretches", "fighter", "kind")

    def __init__(self, state: State, pinned: frozenset[str], as_target: bool) -> None:
        self.kind, self._state = state.kind, state
        self._stretches: dict[str, Stretch] = {}
        counts = state.shape.read(state.counts)
        for name, count in counts.items():
            if count is not None and name not in pinned:
                is_whole = type(count) is int
                stretch = self._stretches[name] = Stretch(name, count if is_whole else 0)
                counts[name] = Whole(stretch, count) if is_whole else Sealed(stretch)
        self.fighter = state.shape.fighter(counts, as_target=as_target)

    @property
    def stands_in(self) -> frozenset[str]:
        return frozenset(self._stretches)

    def change(self, form: Any) -> Change:
        """To the state that the rule has made."""
        change = (self._state.shape, -1, 0) if form is self.fighter.state else self.kind.change(form)
        return self.kind.one_of(change, change) if self._stretches else change

    def limits(self) -> tuple[int, int]:
        """The least and the most counts for which all that the rule has done would go the same way."""
        least = most = self._state.counts
        for name, stretch in self._stretches.items():
            least += stretch.below << self.kind.shifts[name]
            most += stretch.above << self.kind.shifts[name]
        return self.kind.one_of(least, least), self.kind.one_of(most, most)


_Known = tuple[int, int, T, "_Known[T] | None"]
"""The least and the most counts for which an answer holds, that answer, and those that were known before it."""


class Answers(Generic[T]):
    """What a rule says of each state. It is given a `Trial`. Its answer has a hash, and no stand-in for a count."""

    __slots__ = ("_as_target", "_known", "_pinned", "_rule")

    def __init__(self, rule: Callable[[Trial], T], *, as_target: bool = False) -> None:
        self._rule, self._as_target = rule, as_target
        self._known: dict[Shape, _Known[T]] = {}
        self._pinned = _NONE_PINNED
        """The counts that the rule needed for the first state, and so probably needs for all."""

    def __call__(self, state: State) -> T:
        if not (signs := state.kind.signs):  # With no counts, a shape has one state and needs no stand-ins.
            trials, side = state.shape.trials, self._as_target
            trial = trials[side] = trials[side] or Trial(state, self._pinned, side)
            return self._rule(trial)
        counts, stretches = state.counts, 0
        known = latest = self._known.get(state.shape)
        while known:
            least, most, answer, known = known
            if not ((counts - least) | (most - counts)) & signs:
                return answer
            stretches += 1
        trial, pinned, answer = self._asked(state)
        if not self._known:
            self._pinned = pinned
        if stretches < _MOST_STRETCHES:
            known = (*trial.limits(), answer, latest)
            self._known[state.shape] = state.kind.one_of(known, known)
        return answer

    def _asked(self, state: State) -> tuple[Trial, frozenset[str], T]:
        pinned = self._pinned
        while True:
            trial = Trial(state, pinned, self._as_target)
            try:
                return trial, pinned, self._rule(trial)
            except Exception as stopped:
                # Whatever else a stand-in cannot do is an error, which the real counts will raise too if it is real.
                if not (more := trial.stands_in & (stopped.names if isinstance(stopped, Pinned) else trial.stands_in)):
                    raise
                pinned = state.kind.one_of(wider := pinned | more, wider)


_Formulas = tuple[tuple[str, int, int, int], ...]
"""For each figure: its id, the place of its count, and what that field is multiplied by and added to."""


class Wary(NamedTuple):
    """The states, of those met so far, that may react to another unit."""

    of_moves: set[State]
    of_attacks: set[State]


class Kind:
    """Units that differ only in their names."""

    def __init__(self, fight: Fight, unit: Any, defence: str | None, wary: Wary, scratch: Scratch) -> None:
        self.play, self.rules = fight.play, fight.rules
        self.actor, self.other, self.third = (unit.but(name=name) for name in (ACTOR, OTHER, ELSEWHERE))
        self.defence, self.wary, self.blank = defence, wary, fight.play.state.of()
        self.starts: dict[State, Fighter[Any, Any]] = {}
        """The states in which its units begin, each as a target."""
        self.shifts = {name: place * WIDTH for place, name in enumerate(fight.play.counts)}
        self.signs = sum(SIGN << shift for shift in self.shifts.values())
        self.numbered: list[Any] = []
        """The counts that are no whole numbers, such as one for each weapon."""
        self.one_of: Callable[[Any, Any], Any] = {}.setdefault
        """Gives one copy of a value, as many states and answers have the same."""
        self.standing = Answers(self._standing)
        self._numbers: Memo[Any, int] = Memo(self._number)
        self._figures, self._scratch = Answers(self._formulas), scratch
        self._known_figures: Memo[Figures, Figures] = scratch.table(lambda figures: figures)
        self._shapes: dict[tuple[Any, ...], Shape] = {}

    def change(self, form: Any) -> Change:
        """To what a rule has made of a stand-in's state."""
        held, kept, added = form.__dict__, 0, 0
        if self.shifts:
            held = held.copy()
        for name, shift in self.shifts.items():
            if (count := held[name]) is None:
                continue
            held[name] = int if type(count) in (int, Whole) else object
            if not isinstance(count, Sealed):
                added += (ZERO + (count if type(count) is int else self._numbers[count])) << shift
            elif count.stretch.name != name or (isinstance(count, Whole) and count.sign < 0):
                raise Pinned(count.stretch.name)
            else:
                kept |= FIELD << shift
                added += (count.value - count.stretch.value) << shift if isinstance(count, Whole) else 0
        return self.shape(held), kept, added

    def shape(self, held: dict[str, Any]) -> Shape:
        if (shape := self._shapes.get(values := tuple(held.values()))) is None:
            if facing := [name for name in self.play.naming if held[name] is ACTOR]:
                shape = self.shape(held | dict.fromkeys(facing, OTHER))
            elif not self.play.naming and "⟦" in repr(values):
                raise CannotShare
            else:
                shape = Shape(self, dict(compress(held.items(), map(is_not, values, vars(self.blank).values()))))
                self._scratch.append(shape)
            self._shapes[values] = shape
        return shape

    def nameless(self, form: Any, names: Names) -> State:
        """For a real unit's state. The names in it are put in `names`."""
        held = {each: name for each in self.play.naming if (name := getattr(form, each)) is not None}
        names.update(held)
        shape, _, counts = self.change(form.but(**dict.fromkeys(held, ELSEWHERE)) if held else form)
        return shape[counts]

    def figures(self, state: State) -> Figures:
        counts = state.counts
        figures = [(id, sign * (counts >> at & FIELD) + more) for id, at, sign, more in self._figures(state)]
        return self._known_figures[tuple(map(self.one_of, figures, figures))]

    def take_apart(self) -> None:
        for shape in self._shapes.values():
            shape.turned.clear()
            shape.trials.clear()
        vars(self).clear()

    def _number(self, count: Any) -> int:
        self.numbered.append(count)
        return len(self.numbered) - 1

    def _standing(self, trial: Trial) -> tuple[Any, bool, bool]:
        play, fighter, rules = self.play, trial.fighter, self.rules
        is_watchful = play.reacts and bool(play.is_watchful(fighter, rules))
        return bool(play.out(fighter, rules)), is_watchful, play.reacts and bool(play.minds_attacks(fighter, rules))

    def _formulas(self, trial: Trial) -> _Formulas:
        each = [
            (id, self.shifts[it.stretch.name], it.sign, it.value - it.sign * (ZERO + it.stretch.value))
            if isinstance(it, Whole)
            else (id, 0, 0, it)
            for id, it in figures_of(self.play, trial.fighter, self.rules)
        ]
        formulas = tuple(map(self.one_of, each, each))
        return cast(_Formulas, self.one_of(formulas, formulas))


class Views:
    """Numbers what the system says that it sees of a state, from 1. Those of different kinds never share a number."""

    def __init__(self) -> None:
        self.seen: list[Hashable] = [None]
        self._numbers: Memo[tuple[Kind | None, Hashable], int] = Memo(self._new)

    def number(self, kind: Kind | None, view: Hashable) -> int:
        return self._numbers[kind, view]

    def of(self, view: Callable[[Fighter[Any, Any], Any], Hashable], *, as_target: bool = False) -> Answers[int]:
        return Answers(lambda it: self.number(it.kind, view(it.fighter, it.kind.rules)), as_target=as_target)

    def _new(self, key: tuple[Kind | None, Hashable]) -> int:
        self.seen.append(key[1])
        return len(self.seen) - 1
