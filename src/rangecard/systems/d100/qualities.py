"""The qualities that change how a weapon fires and what its hits do. `afflictions` has those that linger."""

from dataclasses import dataclass

from rangecard.core.messages import Message
from rangecard.systems.d100 import say
from rangecard.systems.d100.piece import Piece, Situation
from rangecard.systems.d100.records import NEVER, Blow, Firing
from rangecard.systems.d100.rules import HouseQuality

HAYWIRE = say("haywire", "Haywire: machines within {metres} m of where it lands are disrupted.")
SANCTIFIED = say("sanctified", "Sanctified: the damage counts as holy.")

_NEAR = ("point_blank", "short")


class Scaling(Piece):
    """A quality whose effect depends on the degrees of success."""

    def blow(self, blow: Blow, situation: Situation) -> Blow:
        return blow._replace(by_degrees=(*blow.by_degrees, self))


class Accurate(Scaling):
    def to_hit(self, situation: Situation) -> int:
        return 0 if situation.aim == "none" else self.rules.qualities.accurate.aimed

    def blow(self, blow: Blow, situation: Situation) -> Blow:
        applies = blow.harmful and situation.aim != "none" and situation.class_ == "basic" and not situation.burst
        return super().blow(blow, situation) if applies else blow

    def at_degrees(self, blow: Blow, degrees: int) -> Blow:
        figures = self.rules.qualities.accurate
        return blow._replace(extra_dice=min(figures.most_dice, max(0, degrees - 1) // figures.degrees_a_die))


class Blast(Piece):
    needs_rating = True

    def firing(self, firing: Firing, situation: Situation) -> Firing:
        return firing._replace(radius=max(self.rating, firing.radius or 0), scatters=True)


class Corrosive(Piece):
    def blow(self, blow: Blow, situation: Situation) -> Blow:
        return blow._replace(corrodes=True, harmful=True)


class Felling(Piece):
    needs_rating = True

    def blow(self, blow: Blow, situation: Situation) -> Blow:
        return blow._replace(felling=self.rating)


class Graviton(Piece):
    def blow(self, blow: Blow, situation: Situation) -> Blow:
        return blow._replace(adds_armour=True)


class Haywire(Piece):
    needs_rating = True

    def remark(self) -> Message:
        return HAYWIRE(metres=self.rating)


class Inaccurate(Piece):
    def to_hit(self, situation: Situation) -> int:
        return -self.rules.modifiers.aim[situation.aim]


class Indirect(Piece):
    def to_hit(self, situation: Situation) -> int:
        return self.rules.qualities.indirect.to_hit

    def firing(self, firing: Firing, situation: Situation) -> Firing:
        return firing._replace(indirect=max(1, self.rating), halves=2, scatters=True)


class Lance(Scaling):
    def at_degrees(self, blow: Blow, degrees: int) -> Blow:
        return blow._replace(pen=blow.pen * (1 + degrees))


class Maximal(Piece):
    def reach(self) -> int:
        return self.rules.qualities.maximal.range

    def firing(self, firing: Firing, situation: Situation) -> Firing:
        figures = self.rules.qualities.maximal
        return firing._replace(
            rounds=firing.rounds * figures.ammunition,
            rounds_a_hit=figures.ammunition,
            radius=None if firing.radius is None else firing.radius + figures.blast,
            recharges=True,
        )

    def blow(self, blow: Blow, situation: Situation) -> Blow:
        figures = self.rules.qualities.maximal
        return blow._replace(dice=blow.dice + figures.dice * blow.harmful, pen=blow.pen + figures.pen)


class Melta(Piece):
    def blow(self, blow: Blow, situation: Situation) -> Blow:
        return blow._replace(pen=blow.pen * self.rules.qualities.melta.pen_factor) if situation.band in _NEAR else blow


class Overheats(Piece):
    def reading(self, situation: Situation) -> str:
        return "overheat"

    def firing(self, firing: Firing, situation: Situation) -> Firing:
        return _never_jamming(firing)._replace(overheats_from=self.rules.qualities.overheats.from_)


class Primitive(Piece):
    needs_rating = True

    def blow(self, blow: Blow, situation: Situation) -> Blow:
        return blow._replace(most=self.rating)


class Proven(Piece):
    needs_rating = True

    def blow(self, blow: Blow, situation: Situation) -> Blow:
        return blow._replace(least=self.rating)


class RazorSharp(Scaling):
    def at_degrees(self, blow: Blow, degrees: int) -> Blow:
        figures = self.rules.qualities.razor_sharp
        return blow._replace(pen=blow.pen * figures.pen_factor) if degrees >= figures.degrees else blow


class Recharge(Piece):
    def firing(self, firing: Firing, situation: Situation) -> Firing:
        return firing._replace(recharges=True)


class Reliable(Piece):
    def firing(self, firing: Firing, situation: Situation) -> Firing:
        return firing._replace(jams_from=self.rules.qualities.reliable.from_, spray_jams=False)


class Sanctified(Piece):
    def remark(self) -> Message:
        return SANCTIFIED()


class Scatter(Piece):
    def to_hit(self, situation: Situation) -> int:
        return self.rules.qualities.scatter.to_hit if situation.band in _NEAR else 0

    def blow(self, blow: Blow, situation: Situation) -> Blow:
        figures = self.rules.qualities.scatter
        changes = {"point_blank": figures.point_blank_damage, "short": 0, None: 0}
        return blow._replace(bonus=blow.bonus + changes.get(situation.band, figures.far_damage))


class Smoke(Blast):
    def firing(self, firing: Firing, situation: Situation) -> Firing:
        return super().firing(firing, situation)._replace(smoke=True)


class Spray(Piece):
    def firing(self, firing: Firing, situation: Situation) -> Firing:
        return firing._replace(spray=True)

    def blow(self, blow: Blow, situation: Situation) -> Blow:
        return blow._replace(spray=True)


class Storm(Piece):
    def reading(self, situation: Situation) -> str:
        return "storm_limit" if situation.burst else "storm_single"

    def firing(self, firing: Firing, situation: Situation) -> Firing:
        if not situation.burst:
            return firing._replace(hit_factor=2, hit_limit=2) if self.rules.readings.storm_single else firing
        limit = firing.hit_limit * (2 if self.rules.readings.storm_limit == "double_rate" else 1)
        return firing._replace(hit_factor=2, hit_limit=limit, rounds=firing.rounds * 2)


class Tearing(Piece):
    def blow(self, blow: Blow, situation: Situation) -> Blow:
        return blow._replace(spare_dice=1) if blow.dice else blow


class TwinLinked(Piece):
    def to_hit(self, situation: Situation) -> int:
        return self.rules.qualities.twin_linked.to_hit

    def firing(self, firing: Firing, situation: Situation) -> Firing:
        return firing._replace(rounds=firing.rounds * 2, extra_hit_at=self.rules.qualities.twin_linked.degrees)


class Unreliable(Piece):
    def firing(self, firing: Firing, situation: Situation) -> Firing:
        return firing._replace(jams_from=self.rules.qualities.unreliable.from_)


class Vengeful(Piece):
    needs_rating = True

    def blow(self, blow: Blow, situation: Situation) -> Blow:
        return blow if blow.fury_from == NEVER else blow._replace(fury_from=min(blow.fury_from, self.rating))


class Shoddy(Unreliable):
    """Poor craftsmanship in a weapon that is already Unreliable."""

    def firing(self, firing: Firing, situation: Situation) -> Firing:
        return super().firing(firing, situation)._replace(jams_on_a_miss=True)


class Flawless(Piece):
    """Best craftsmanship."""

    def firing(self, firing: Firing, situation: Situation) -> Firing:
        return _never_jamming(firing)._replace(overheats_from=NEVER)


@dataclass(frozen=True)
class HomeMade(Piece):
    """A quality that a group has defined in its rules file."""

    figures: HouseQuality

    @property
    def factor(self) -> int:
        return self.rating if self.figures.per_rating else 1

    def to_hit(self, situation: Situation) -> int:
        return self.figures.to_hit * self.factor

    def blow(self, blow: Blow, situation: Situation) -> Blow:
        pen = max(0, blow.pen + self.figures.pen * self.factor)
        return blow._replace(bonus=blow.bonus + self.figures.damage * self.factor, pen=pen)


def _never_jamming(firing: Firing) -> Firing:
    return firing._replace(jams_from=NEVER, jams_on_a_miss=False, spray_jams=False)


QUALITIES: dict[str, type[Piece]] = {
    "blast": Blast,
    "smoke": Smoke,
    "maximal": Maximal,
    "accurate": Accurate,
    "corrosive": Corrosive,
    "felling": Felling,
    "graviton": Graviton,
    "haywire": Haywire,
    "inaccurate": Inaccurate,
    "indirect": Indirect,
    "lance": Lance,
    "melta": Melta,
    "overheats": Overheats,
    "primitive": Primitive,
    "proven": Proven,
    "razor_sharp": RazorSharp,
    "recharge": Recharge,
    "sanctified": Sanctified,
    "scatter": Scatter,
    "spray": Spray,
    "storm": Storm,
    "tearing": Tearing,
    "twin_linked": TwinLinked,
    "vengeful": Vengeful,
}
"""In the order that they apply, whatever the order on the sheet: Maximal adds to a Blast, and Melta doubles its Pen."""
