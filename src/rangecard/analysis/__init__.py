"""Questions about many shots: range cards, advice, duels and simulated battles."""

from rangecard.core.messages import Phrasebook

say = Phrasebook(__name__)
