"""What changes in a fight: a character's state, its orders, and the light."""

from typing import Annotated

from rangecard.core.forms import Form
from rangecard.core.measures import Speed
from rangecard.core.readers import SWITCH, TEXT, Switch, choice, whole
from rangecard.systems.gurps import flag, say, situation, terms
from rangecard.systems.gurps import shot as fields
from rangecard.systems.gurps.character import Character
from rangecard.systems.phrases import SHOOTER
from rangecard.systems.turns import Fighter, Order, Scene

MANOEUVRES = terms.ATTACKS | say.terms(
    "manoeuvre",
    {
        "aim": "Aim",
        "ready": "Ready",
        "move": "Move",
        "change_posture": "Change Posture",
        "all_out_defence": "All-Out Defense",
        "wait": "Wait",
        "do_nothing": "Do Nothing",
    },
)
HEALTH = say.terms(
    "health",
    {"conscious": "conscious", "unconscious": "unconscious", "mortal_wound": "mortally wounded", "dead": "dead"},
)
JAMS = say.terms("jam", {"none": "in working order"}) | terms.MALFUNCTIONS

_READYING = ("reload", "draw", "clear jam", "перезарядка", "перезаряжаю", "リロード", "再装填", "装填")
_OTHER_NAMES = {
    **dict.fromkeys(_READYING, "ready"),
    **dict.fromkeys(("целюсь", "целиться", "狙う"), "aim"),
    "жду": "wait",
}
MANOEUVRE = choice(MANOEUVRES, _OTHER_NAMES)

SECONDS = whole(0)

Count = Annotated[int, whole(0)]


class Stowed(Form):
    """A weapon that has been used and is not in hand."""

    weapon: Count
    ammunition: Annotated[int | None, whole(0)] = None
    jam: Annotated[str, choice(JAMS)] = "none"


class State(Form):
    hp: Annotated[int | None, fields.HIT_POINTS_LEFT, flag("HP", "The hit points that are left.")] = None
    injury: Annotated[int, whole(0), flag("Injury", "The injury so far, for a unit whose HP are not known.")] = 0
    fatigue: Annotated[int, whole(0), flag("FP lost", "The fatigue that attacks have caused.")] = 0
    condition: Annotated[str, choice(HEALTH), flag("Condition", "Only a conscious unit is in the fight.")] = "conscious"
    stunned: Annotated[bool, SWITCH, flag("Stunned", "It does nothing until it makes an HT roll.")] = False
    shock: Annotated[int, whole(-100, 100), flag("Shock", "The penalty on its next turn.")] = 0
    posture: Annotated[str, terms.POSTURE, flag("Posture", "How it stands or lies.")] = "standing"
    crippled_arm: Annotated[
        bool, SWITCH, flag("Crippled arm", "Its weapon arm or hand is crippled, so it uses the other.")
    ] = False
    crippled_off_arm: Annotated[bool, SWITCH, flag("Crippled off arm", "Its other arm or hand is crippled.")] = False
    crippled_leg: Annotated[bool, SWITCH, flag("Crippled leg", "A leg or a foot is crippled, so it cannot stand.")] = (
        False
    )
    numb_arm: Annotated[int, SECONDS, flag("Numb arm, seconds", "How long its weapon arm stays useless.")] = 0
    numb_off_arm: Annotated[int, SECONDS, flag("Numb off arm, seconds", "How long its other arm stays useless.")] = 0
    numb_leg: Annotated[int, SECONDS, flag("Numb leg, seconds", "How long a leg stays useless.")] = 0
    loses_turn: Annotated[bool, SWITCH, flag("Off balance", "It loses its next turn.")] = False
    ammunition: Annotated[int | None, whole(0), flag("Ammunition", "The shots left in the weapon.")] = None
    jam: Annotated[str, choice(JAMS), flag("Malfunction", "What is wrong with the weapon in hand.")] = "none"
    dropped: Annotated[bool, SWITCH, flag("Weapon dropped", "It takes a Ready to pick it up.")] = False
    aim: Annotated[int, whole(0, 100), flag("Aim", "Seconds spent aiming.")] = 0
    speed: Annotated[
        Speed | None, situation.SPEED, flag("High speed", "Its speed, if it is fast enough to add to the range.")
    ] = None
    cover: fields.Cover = "none"
    covered: fields.Covered = ()
    half_covered: fields.HalfCovered = ()
    cover_dr: fields.CoverDr = None
    head_down: fields.HeadDown = False
    unaware: fields.Unaware = False
    visibility: fields.Visibility = "seen"
    bad_footing: fields.BadFooting = False
    distraction: fields.Distraction = "none"

    weapon: Count = 0
    """The place of the weapon in hand."""
    committed: Switch = False
    """Until a unit has used a weapon, whichever it names first is the one that it was holding."""
    stowed: tuple[Stowed, ...] = ()
    readying: Count = 0
    """Seconds spent so far on a reload or a jam."""
    aim_at: Annotated[str | None, TEXT] = None
    aim_shaken: Switch = False
    manoeuvre: Annotated[str | None, MANOEUVRE] = None
    """One that lasts until its next turn."""
    defended: Switch = False
    """Whether it has dodged while doing nothing at 0 HP or less, which calls for the roll that it was spared."""
    fresh_injury: Count = 0
    fresh_doubled: Count = 0
    shock_now: Count = 0


class CharacterOrder(Order):
    manoeuvre: Annotated[
        str | None, MANOEUVRE, flag("Manoeuvre", "Attack if there is a target, or else Move, unless you say.")
    ] = None
    shots: fields.Shots = None
    location: Annotated[
        str | None,
        choice(terms.LOCATIONS, terms.OTHER_LOCATIONS),
        flag("Location", "Where to hit. The torso, if not given."),
    ] = None
    aim: Annotated[int, whole(0, 100), flag("Aim first", "Aim until it has so many seconds, then attack.")] = 0
    posture: Annotated[str | None, terms.POSTURE, flag("Posture", "The posture to change to.")] = None
    as_needed: Annotated[
        bool, SWITCH, flag("Reload as needed", "Ready the weapon on any turn when it cannot be fired.")
    ] = False
    mode: fields.Mode = None
    slug: fields.Slug = False
    braced: fields.Braced = False
    off_hand: fields.OffHand = False
    close_combat: fields.CloseCombat = False
    in_the_way: fields.InTheWay = 0
    attacked_from: Annotated[
        str, choice(terms.FACINGS), flag("Attacked from", "Where the shot comes from.", SHOOTER)
    ] = "front"


class Field(Scene):
    light: situation.Light = "good"
    darkness: situation.Darkness = 0


InFight = Fighter[Character, State]
