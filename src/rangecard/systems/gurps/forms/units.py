"""How a character fills in a shot, and how it is shown."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rangecard.core.document import Block, Figures, Findings, Heading, Table
from rangecard.core.errors import Malformed
from rangecard.core.forms import Form
from rangecard.core.messages import Message, Styled, word
from rangecard.systems.gurps import say
from rangecard.systems.gurps.forms.shot import GurpsShot
from rangecard.systems.gurps.model.body import Body
from rangecard.systems.gurps.model.character import NO_SKILL, Character
from rangecard.systems.gurps.model.settings import Rules
from rangecard.systems.gurps.model.weapon import RIDERS, Weapon
from rangecard.systems.gurps.rules.ranged import uses_malfunctions
from rangecard.systems.units import Filled, Units

NOT_READY = say("not_ready", "{weapon} is not equipped, or is switched off, on the sheet.")
UNREAD = say("unread", "{weapon}: the {field} “{text}” cannot be used, and is left out. Give it yourself.")
HAS_RIDERS = say("has_riders", "This item also lists: {entries}. Name that as a second weapon to add it.")
ST_IN_SKILL = say(
    "st_in_skill", "The sheet's skill holds any penalty for low ST already. To change that, give the skill."
)
NO_DODGE = say(
    "no_stored_dodge", "{name} has no Dodge on the sheet, so it comes from Basic Speed. Give one to change it."
)
MARKED = say("marked_weapon", "{weapon} [{mark}]")
UNREADY = say("unready", "not ready")
WEAPONS = say("weapons", "Ranged weapons")
BODY = say("body", "Body")
BODY_COLUMNS = (say.label("Location"), say.label("To hit"), say.label("Roll"), say.label("DR"))
SPAN = say("rolls_span", "{low}–{high}")

_SHOT_KEYS = {"range": "weapon_range", "shots": "ammunition"}


class Characters(Units):
    model = Character

    def shooter(self, unit: Character, weapons: Sequence[str], given: Mapping[str, Any], rules: Rules) -> Filled:
        weapon = unit.with_riders(unit.weapon[unit.weapon_named(weapons[0] if weapons else None)], weapons[1:])
        shot = GurpsShot.of(st=unit.st, bonus=unit.bonus + weapon.bonus, ammunition=weapon.full)
        shot = with_weapon(shot, weapon, rules)
        if (skill := unit.skill_with(weapon)) is not None:
            shot = shot.but(skill=skill)
        elif "skill" not in given:
            raise Malformed(NO_SKILL(name=unit.name, weapon=weapon.name), field="skill")
        if "skill" in given and given.keys() & {"st", "min_st"}:
            shot = shot.but(skill_includes_st=False)
        remarks = _about_weapon(unit, weapon, given, named_riders=len(weapons) > 1)
        return Filled(shot.without_defaults().written(), tuple(remarks), weapon.name)

    def target(self, unit: Character, given: Mapping[str, Any], rules: Rules) -> Filled:
        shot = as_target(unit).but(current_hp=None if "hp" in given else unit.current_hp)
        if "dodge" in given:
            shot = shot.but(dodge_includes_reeling=False)
        elif "basic_speed" in given:
            shot = shot.but(dodge=None, dodge_includes_reeling=False)
        if "dr" in given:
            shot = shot.but(armour=())
        derived = unit.dodge is None and unit.basic_speed is not None and "dodge" not in given
        unread = [kept for kept in unit.unread if kept.field.partition(" ")[0] not in given]
        remarks = [UNREAD(weapon=unit.name, field=kept.field, text=kept.text) for kept in unread]
        return Filled(shot.without_defaults().written(), (*remarks, *[NO_DODGE(name=unit.name)] * derived))

    def describe(self, unit: Character, rules: Rules) -> Findings:
        values = {"hp": None, "dodge": None, **unit.written()}
        written = values.pop("weapon", None) or []
        values["weapons"] = [
            {"ready": weapon.ready, **{kept.field: kept.text for kept in weapon.unread}, **figures}
            for weapon, figures in zip(unit.weapon, written, strict=True)
        ]
        values["torso_dr"] = unit.body.torso.dr if unit.dr is None and unit.body else unit.dr
        figures = [(field.flag.label, _shown(unit, field.attribute)) for field in Character.fields()[1:]]
        blocks: list[Block] = [Figures([row for row in figures if row[1] is not None])]
        if unit.weapon:
            blocks += [Heading(WEAPONS, level=2), _weapon_table(unit)]
        if unit.body:
            blocks += [Heading(BODY, level=2), _body_table(unit.body)]
        return Findings(values, blocks)

    def weapons(self, unit: Character) -> list[str]:
        names = super().weapons(unit)
        return [names[place] for place in unit.usable() if unit.skill_with(unit.weapon[place]) is not None]


def with_weapon(shot: GurpsShot, weapon: Weapon, rules: Rules) -> GurpsShot:
    if uses_malfunctions(weapon, rules):
        shot = shot.but(tl=weapon.tl, quality=weapon.quality)
    return shot.but(
        weapon_range=weapon.range,
        damage=weapon.damage,
        acc=weapon.acc,
        scope=weapon.scope,
        aids=weapon.aids,
        rof=weapon.rof,
        rcl=weapon.rcl,
        bulk=weapon.bulk,
        min_st=weapon.min_st,
        rated_st=weapon.rated_st,
        beam=weapon.beam,
        firearm=weapon.firearm,
        laser=weapon.laser,
        laser_range=weapon.laser_range,
        follow_up=weapon.follow_up,
        linked=weapon.linked,
        resist=weapon.resist,
        malf=weapon.malf,
        skill_includes_st=weapon.skill_includes_st,
    )


def as_target(unit: Character) -> GurpsShot:
    """A figure that is not known, or is secret, is left out."""
    return GurpsShot.of(
        sm=unit.sm,
        hp=unit.hp,
        ht=unit.ht,
        dr=unit.dr,
        armour=unit.armour,
        flexible=unit.flexible,
        hardened=unit.hardened,
        body=unit.body,
        dodge=unit.dodge,
        basic_speed=unit.basic_speed,
        combat_reflexes=unit.combat_reflexes,
        encumbrance=unit.encumbrance,
        shield=unit.shield,
        tolerance=unit.tolerance,
        no_brain=unit.no_brain,
        no_vitals=unit.no_vitals,
        pain_threshold=unit.pain_threshold,
        male=unit.male,
        damage_reduction=unit.damage_reduction,
        dodge_includes_reeling=unit.dodge_includes_reeling,
    ).known()


def _about_weapon(unit: Character, weapon: Weapon, given: Mapping[str, Any], named_riders: bool) -> Iterator[Message]:
    if not weapon.ready:
        yield NOT_READY(weapon=weapon.name)
    for kept in weapon.unread:
        if _SHOT_KEYS.get(kept.field, kept.field) not in given:
            yield UNREAD(weapon=weapon.name, field=kept.field, text=kept.text)
    if weapon.skill_includes_st and "skill" not in given and given.keys() & {"st", "min_st"}:
        yield ST_IN_SKILL()
    riders = tuple(other.name for other in unit.weapon if other.rider and other.item and other.item == weapon.item)
    if riders and not named_riders and not weapon.rider:
        yield HAS_RIDERS(entries=riders)


def _shown(form: Form, attribute: str) -> object:
    """A figure as people read it, or `None` if it is at its default."""
    field = next(field for field in form.fields() if field.attribute == attribute)
    value = getattr(form, attribute)
    return None if value == field.default else field.worded(value)


def _weapon_table(unit: Character) -> Table:
    def cell(weapon: Weapon, attribute: str) -> object:
        kept = next((kept.text for kept in weapon.unread if kept.field == attribute), None)
        return kept or _shown(weapon, attribute)

    def name(weapon: Weapon) -> object:
        mark = RIDERS[weapon.rider] if weapon.rider else None if weapon.ready else UNREADY
        return MARKED(weapon=weapon.name, mark=mark) if mark else weapon.name

    columns = [
        field for field in Weapon.fields()[1:] if any(word(cell(weapon, field.attribute)) for weapon in unit.weapon)
    ]
    rows = [
        [f"#{place}", name(weapon), *(cell(weapon, field.attribute) for field in columns)]
        for place, weapon in enumerate(unit.weapon, 1)
    ]
    return Table(["", Weapon.fields()[0].flag.label, *(field.flag.label for field in columns)], rows)


def _body_table(body: Body) -> Table:
    def rolls(faces: tuple[int, ...]) -> object:
        runs_on = len(faces) > 1 and faces == tuple(range(faces[0], faces[-1] + 1))
        return SPAN(low=faces[0], high=faces[-1]) if runs_on else faces

    rows = [
        (part.label, Styled(part.penalty, "+"), rolls(part.rolls), (part.dr, *part.armour))
        for part in body.every_part()
    ]
    return Table(BODY_COLUMNS, rows)


UNITS = Characters()
