"""What must hold of the answer for any shot in any system."""

from fractions import Fraction

import rangecard


def assert_sound(system, **shot):
    answer = rangecard.odds(system, **shot)
    total = 0
    for line in rangecard.to_json(answer)["modifiers"]:
        value = Fraction(line.get("exact", line.get("factor", line.get("value"))))
        total = total * value if "factor" in line else total + value
    assert total == answer.target
    for odds in answer.amounts.values():
        assert sum(odds.values()) == 1
    assert 0 <= answer.chance["lands"] <= answer.chance["hit"] <= 1
    assert answer.chance["lands"] == answer.hits.above(0)
    written = answer.setup.shot.written()
    assert type(answer.setup.shot).read(written) == answer.setup.shot
    return answer
