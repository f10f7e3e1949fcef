"""The table's uses besides an attack. Nothing here imports the attack, so that a look-up starts quickly."""

from fractions import Fraction
from typing import Annotated, Any, ClassVar

from rangecard.core import limits
from rangecard.core.document import Figures, Findings, Heading, Paragraph, Table
from rangecard.core.errors import Forbidden, Malformed
from rangecard.core.forms import Form
from rangecard.core.measures import Length, Speed, read_speed
from rangecard.core.messages import Styled
from rangecard.core.numerals import plain
from rangecard.core.readers import Reader, counted, many, whole
from rangecard.systems.commands import Command, Context
from rangecard.systems.gurps import flag, say
from rangecard.systems.gurps.forms import healing
from rangecard.systems.gurps.forms.check import Check, run_check
from rangecard.systems.gurps.model import situation
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.terms import SCALES
from rangecard.systems.gurps.rules import size_table
from rangecard.systems.gurps.rules.healing import FIRST_AID
from rangecard.systems.notes import Notes

TABLE = say("table_title", "Size and Speed/Range Table")
READ_AS = say("table_read_as", "Read as")
ROW = say("table_row", "Counts as")
METRIC = say("table_metric", "Metric")
IMPERIAL = say("table_imperial", "Imperial")
SPEED_RANGE = say("table_speed_range", "Speed/range")
GOES_ON = say("table_goes_on", "The table has no end: {growth} times the length is {rows} rows further.")
SCALE = say("scale", "Scale")
MODIFIER = say("modifier", "Modifier")
COST_MODIFIER = say("cost_modifier", "Change in cost")
PERCENT = say("percent", "{percent:+}%")
SUPER_EFFORT = say("super_effort", "Super-Effort, level {level}")
STRENGTH_BONUS = say("strength_bonus", "ST bonus")
FATIGUE_COST = say("fatigue_cost", "FP for one lift")
SUPER_SPEED = say("super_speed", "Super-Speed, level {level}")
TIMES_FASTER = say("times_faster", "Times as fast, out of combat")
SUPER_SPEED_READING = say(
    "super_speed_reading",
    "This is a reading, modelled on Super-Effort: the source says only that Super-Speed uses this table.",
)
DAMAGE_REDUCTION = say("reduction_title", "Damage Reduction, divisor {divisor}")
POINTS = say("points", "Cost in points")
REDUCTION_WORKING = say("reduction_working", "{points} × (row {row} + {rows})")
NO_SUCH_DIVISOR = say("no_such_divisor", "A divisor of {divisor} has no cost. Use {listed}, or {least} or more.")
SPRAY = say("spray_title", "Spraying fire")
WASTED = say("spray_wasted", "Shots wasted")
SPRAY_COLUMNS = (say.label("Target"), say.label("Shots"), say.label("To hit"), say.label("Rcl"))
TOO_FEW_SHOTS = say("too_few_to_spray", "That leaves no shot for the last target. Fire more, or at fewer.")

_LAST_PRINTED_ROW = 40


def _read_measure(value: object) -> Length | Speed:
    try:
        measure: Length = situation.LENGTH.read(value)
    except Malformed as not_a_length:
        try:
            speed = read_speed(value, "yd")
        except Malformed:
            raise not_a_length from None
        situation.LENGTH.read(speed.length)
        return speed
    return measure


class LookUp(Form):
    example: ClassVar = {"measure": "8 m"}

    measure: Annotated[
        Length | Speed | None,
        Reader("length", _read_measure),
        flag("Measure", "A length or a speed, such as 8m or 60mph. With none, the table is printed."),
    ] = None


class Scaled(Form):
    example: ClassVar = {"range": "300 m", "long_range": 1}

    range: Annotated[Length, situation.LENGTH, situation.RANGE]
    scale: situation.Scale = "table"
    long_range: situation.LongRange = 0
    short_range: situation.ShortRange = 0


class Levelled(Form):
    example: ClassVar = {"level": 10}

    level: Annotated[int, whole(1, 500), flag("Level", "The level of the trait.")]


class Divided(Form):
    example: ClassVar = {"divisor": 100}

    divisor: Annotated[int, whole(2), flag("Divisor", "What injury is divided by.")]


class Sprayed(Form):
    example: ClassVar = {"shots": 15, "rcl": 2, "gap": [2, 4]}

    shots: Annotated[int, counted(limits.SHOTS), flag("Shots", "How many are fired in all.")]
    gap: Annotated[
        tuple[int, ...], many(whole(0, 10_000)), flag("Gap", "Yards from one target to the next. Give each.")
    ]
    rcl: Annotated[int, whole(1, 1000), flag("Rcl", "Recoil: each full Rcl of margin is one more hit.")] = 1
    rof: Annotated[int | None, counted(limits.SHOTS), flag("RoF", "The weapon's, if it fires less than that.")] = None


def spray(form: Sprayed, context: Context) -> Findings:
    from rangecard.systems.gurps.rules import ranged

    rules: Rules = context.rules
    if (rate := max(form.rof or 0, form.shots)) < rules.attack.automatic_from:
        raise Forbidden(ranged.NOT_AUTOMATIC(least=rules.attack.automatic_from))
    if not (shares := ranged.spray_shares(form.shots, form.gap, rate, rules))[-1]:
        raise Forbidden(TOO_FEW_SHOTS)
    recoil, wasted = form.rcl, form.shots - sum(shares)
    rows = [
        (place + 1, shots, ranged.rapid_fire_bonus(shots, rules), recoil + place) for place, shots in enumerate(shares)
    ]
    targets = [{"shots": shots, "bonus": bonus, "rcl": rcl} for _, shots, bonus, rcl in rows]
    return Findings(
        {"wasted": wasted, "targets": targets},
        [Heading(SPRAY), Figures([(WASTED, wasted)]), Table(SPRAY_COLUMNS, rows)],
    )


def look_up(form: LookUp, context: Context) -> Findings:
    if form.measure is None:
        return _whole_table(context.rules)
    length = form.measure.per_second if isinstance(form.measure, Speed) else form.measure
    size, row = size_table.size_row(length, context.rules)
    speed_range = -max(0, size)
    figures = [(READ_AS, form.measure), (ROW, row), (size_table.SIZE_MODIFIER, Styled(size, "+"))]
    return Findings(
        {"measure": str(form.measure), "row": str(row), "size": size, "speed_range": speed_range},
        [Heading(TABLE), Figures([*figures, (SPEED_RANGE, speed_range)])],
    )


def range_scale(form: Scaled, context: Context) -> Findings:
    rules: Rules = context.rules
    scale = size_table.shifted_scale(form.scale, form.long_range, form.short_range)
    distance = size_table.yards(form.range, rules)
    modifiers = {each: size_table.range_modifier(distance, each, rules, Notes(rules)) for each in SCALES}
    percent = form.long_range * rules.traits.long_range + form.short_range * rules.traits.short_range
    figures = [(SCALE, SCALES[scale]), (MODIFIER, modifiers[scale]), (COST_MODIFIER, PERCENT(percent=percent))]
    return Findings(
        {
            "range": str(form.range),
            "scale": scale,
            "modifier": modifiers[scale],
            "percent": percent,
            "scales": modifiers,
        },
        [
            Heading(size_table.RANGE(range=form.range)),
            Figures(figures if percent else figures[:2]),
            Table([SCALE, MODIFIER], [(SCALES[each], modifier) for each, modifier in modifiers.items()]),
        ],
    )


def super_effort(form: Levelled, context: Context) -> Findings:
    traits, bonus = context.rules.traits, size_table.row_length(form.level, context.rules)
    figures = [
        (STRENGTH_BONUS, Styled(bonus, "+")),
        (FATIGUE_COST, traits.super_effort_fatigue),
        (COST_MODIFIER, PERCENT(percent=traits.super_effort)),
    ]
    values = {"bonus": plain(bonus), "fatigue": traits.super_effort_fatigue, "percent": traits.super_effort}
    return Findings({"level": form.level, **values}, [Heading(SUPER_EFFORT(level=form.level)), Figures(figures)])


def super_speed(form: Levelled, context: Context) -> Findings:
    rules: Rules = context.rules
    factor = size_table.row_length(form.level + rules.readings.super_speed_rows, rules)
    figures = [(TIMES_FASTER, factor), (COST_MODIFIER, PERCENT(percent=rules.traits.super_speed))]
    values = {"factor": plain(factor), "percent": rules.traits.super_speed, "reading": SUPER_SPEED_READING()}
    return Findings(
        {"level": form.level, **values},
        [Heading(SUPER_SPEED(level=form.level)), Figures(figures), Paragraph(SUPER_SPEED_READING, "aside")],
    )


def damage_reduction(form: Divided, context: Context) -> Findings:
    traits = context.rules.traits
    working: object = ""
    if str(form.divisor) in traits.reduction_costs:
        cost = traits.reduction_costs[str(form.divisor)]
    elif form.divisor >= traits.reduction_table_from:
        row = size_table.row_for(form.divisor, context.rules)
        cost = traits.reduction_points * (row + traits.reduction_rows)
        working = REDUCTION_WORKING(points=traits.reduction_points, row=row, rows=traits.reduction_rows)
    else:
        listed, least = tuple(traits.reduction_costs), traits.reduction_table_from
        raise Malformed(NO_SUCH_DIVISOR(divisor=form.divisor, listed=listed, least=least), field="divisor")
    return Findings(
        {"divisor": form.divisor, "cost": cost},
        [Heading(DAMAGE_REDUCTION(divisor=form.divisor)), Figures([(POINTS, cost, working)])],
    )


def _whole_table(rules: Rules) -> Findings:
    metric, imperial = (dict(enumerate(rows, -len(rows))) for rows in (_small(True, rules), _small(False, rules)))
    for row in range(_LAST_PRINTED_ROW + 1):
        length = size_table.row_length(row, rules)
        metric[row], imperial[row] = _metric(length, rules), Length(length, "yd")
    rows: list[dict[str, Any]] = [
        {"metric": metric.get(row), "imperial": length, "size": row, "speed_range": -max(0, row)}
        for row, length in imperial.items()
    ]
    cells = [
        (row["metric"], size_table.rounded(row["imperial"]), Styled(row["size"], "+"), row["speed_range"])
        for row in rows
    ]
    return Findings(
        {"rows": [row | {"metric": str(row["metric"] or ""), "imperial": str(row["imperial"])} for row in rows]},
        [
            Heading(TABLE),
            Table([METRIC, IMPERIAL, size_table.SIZE_MODIFIER, SPEED_RANGE], cells),
            Paragraph(GOES_ON(growth=rules.table.growth, rows=len(rules.table.rows)), "aside"),
        ],
    )


def _small(metric: bool, rules: Rules) -> list[Length]:
    if metric and not rules.readings.metre_is_yard:
        return [Length(round(row.metres * 100, 2), "cm") for row in size_table.small_rows(False, rules)]
    return list(size_table.small_rows(metric, rules))


def _metric(yards: Fraction, rules: Rules) -> Length:
    metres = yards if rules.readings.metre_is_yard else Length(yards, "yd").metres
    return Length(metres / 1000, "km") if metres >= 10_000 else Length(metres, "m")


COMMANDS = (
    Command(
        "table",
        say.label("Look a length or a speed up in the GURPS table."),
        LookUp,
        look_up,
        ("measure",),
        title=TABLE,
    ),
    Command(
        "check",
        say.label("A sense roll, or any success roll that size and distance bear on."),
        Check,
        run_check,
        rolls=True,
        takes_sheet=True,
        title=say.label("Sense roll"),
    ),
    Command(
        "range-scale",
        say.label("A range on each of the four scales, with Long-Range and Short-Range."),
        Scaled,
        range_scale,
        ("range",),
        title=say.label("Range scales"),
    ),
    Command(
        "super-effort",
        say.label("The ST that Super-Effort gives."),
        Levelled,
        super_effort,
        ("level",),
        title=say.label("Super-Effort"),
    ),
    Command(
        "super-speed",
        say.label("How much faster Super-Speed makes a task."),
        Levelled,
        super_speed,
        ("level",),
        title=say.label("Super-Speed"),
    ),
    Command(
        "damage-reduction",
        say.label("The cost of Damage Reduction."),
        Divided,
        damage_reduction,
        ("divisor",),
        title=say.label("Damage Reduction"),
    ),
    Command("spray", say.label("Share a burst among several targets."), Sprayed, spray, title=SPRAY),
    Command(
        "first-aid",
        say.label("The HP that First Aid restores."),
        healing.Treatment,
        healing.treat,
        rolls=True,
        title=FIRST_AID,
    ),
    Command(
        "rest",
        say.label("The HP that days of rest restore."),
        healing.Resting,
        healing.recover,
        rolls=True,
        title=healing.REST,
    ),
)
