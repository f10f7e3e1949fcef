"""First aid and staunching as a user is told them, in the shape of an attack."""

from rangecard.systems import phrases
from rangecard.systems.attack import Amount, Attack, Fact, Question
from rangecard.systems.d100 import say
from rangecard.systems.d100.model.settings import Rules
from rangecard.systems.d100.report.questions import OUTCOMES, bcdice
from rangecard.systems.d100.rules.medicae import Treated, Treatment, refusal, target_number, treat
from rangecard.systems.d100.rules.tests import highest_success

WORKS = say("chance_success", "Success")
HEALED = say("healed", "Damage removed")


def treatment_of(treatment: Treatment, rules: Rules) -> Attack:
    total, heals = target_number(treatment, rules), treatment.kind == "first_aid"
    command, omits = bcdice(total.whole, highest_success(total.whole, rules), treatment.fate)

    def facts(treated: Treated) -> list[Fact]:
        return [
            Fact("hits", phrases.HITS, int(treated.works), shown=False),
            Fact("success", WORKS, treated.works),
            Fact("healed", HEALED, treated.healed, shown=heals),
            Fact("fate", OUTCOMES["fate"], treated.fate, shown=treated.fate),
        ]

    attack = Attack(
        sum=total,
        to_roll=phrases.ROLL_UNDER(dice="1d100", target=total.whole),
        outcome=treat(treatment, total.whole, rules),
        questions=(Question("hit", WORKS, "works"), Question("lands", WORKS, "works", shown=False)),
        amounts=(Amount("healed", HEALED, "healed"),) if heals else (),
        result=facts,
        bcdice=command,
        bcdice_omits=omits,
    )
    return attack.forbid(reason) if (reason := refusal(treatment, rules)) else attack
