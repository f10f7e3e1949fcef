"""What a user gave that cannot bear on this attack. The answer says so, and leaves nothing out in silence."""

from collections.abc import Iterator

from rangecard.core.messages import Message
from rangecard.systems.d100 import say
from rangecard.systems.d100.gun import Gun
from rangecard.systems.d100.names import LOCATIONS
from rangecard.systems.d100.shot import D100Shot
from rangecard.systems.d100.volley import Volley

OTHERS_IDLE = say("others_idle", "Only a blast or a spray catches others, so they are left out.")
CROWD_IDLE = say("crowd_idle", "Only suppressing fire is shared among others in the arc, so they are left out.")
TO_HIT_IDLE = say("to_hit_idle", "A spray has no roll to hit, so aim, fate points and modifiers to hit are left out.")
BURST_IDLE = say("burst_idle", "A spray hits each target once, even in a burst.")
COVER_IDLE = say("cover_idle", "A spray goes round cover that does not hide every location.")
COVERED_IDLE = say("covered_idle", "There is no cover, so the locations behind it are not protected.")
FATE_IDLE = say("fate_idle", "The target does not dodge, so it keeps its fate point.")
TAKEN_IDLE = say("taken_idle", "The target's Wounds are not given, so the damage that it has already is left out.")
NO_DAMAGE = say("no_damage_given", "The weapon's damage is not given, so armour, cover and Wounds are left out.")
WEAR_LATER = say("wear_later", "The hits land together: worn cover and corroded armour count from the next attack.")
STRAY_BLASTS = say("stray_blasts", "A blast that falls on someone else in the arc harms only that one.")


def left_out(shot: D100Shot, gun: Gun, volley: Volley, most_hits: int) -> Iterator[Message]:
    firing, blow, victim = volley.firing, volley.blow, volley.victim
    to_hit = (shot.bonus, shot.fate, shot.light, shot.sight, shot.shooter_state, shot.target_state)
    goes_round = firing.spray and len(victim.covered) < len(LOCATIONS.terms)
    has_purpose = blow.harmful or blow.effects or firing.covers_an_area
    wears = blow.corrodes or (blow.harmful and victim.cover and volley.rules.cover.wear)
    holds = {
        OTHERS_IDLE: shot.other and not volley.others,
        CROWD_IDLE: shot.crowd and not volley.crowd,
        TO_HIT_IDLE: firing.spray and (any(to_hit) or shot.aim != "none" or shot.size != "average"),
        BURST_IDLE: firing.spray and gun.situation.burst,
        COVER_IDLE: goes_round and victim.cover,
        COVERED_IDLE: shot.covered and not victim.cover,
        FATE_IDLE: shot.target_fate and not volley.dodge,
        TAKEN_IDLE: blow.harmful and shot.damage_taken and shot.wounds is None,
        NO_DAMAGE: not has_purpose and (shot.armour or victim.cover or shot.wounds or shot.pen),
        WEAR_LATER: wears and most_hits > 1 and not firing.spray,
        STRAY_BLASTS: volley.crowd and firing.radius,
    }
    return (phrase() for phrase, applies in holds.items() if applies)
