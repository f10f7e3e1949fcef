"""`verify`: whether an exported fight is what its commitments promised."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rangecard.api.fights import say
from rangecard.api.fights.fight_file import FightFile
from rangecard.core.document import Block, Figures, Heading, Items, Paragraph
from rangecard.core.errors import located
from rangecard.core.files import FileSource, UserFile, is_database
from rangecard.store.commitments import read_commitments
from rangecard.store.exchange import read_export
from rangecard.store.verifying import Verdict, verified

SOUND = say("sound", "No difference was found.")
UNANCHORED = say("unanchored", "The export agrees with itself, but no saved commitment has been checked against it.")
UNSOUND = say("unsound", "The fight does not check out. The first difference:")
DICE = say("dice_checked", "Throws worked out again from a secret")
SHOTS = say("shots_replayed", "Shots replayed")
COMMITMENTS = say("commitments_checked", "Saved commitments that hold")
NOT_REPLAYED = say("not_replayed", "Not replayed, because of hidden figures")
CAUTIONS = say("cautions", "Bear in mind")


@dataclass(frozen=True)
class Verification:
    verdict: Verdict

    @property
    def ok(self) -> bool:
        return self.verdict.difference is None

    def data(self) -> dict[str, Any]:
        return {"ok": self.ok, **vars(self.verdict)}

    def blocks(self) -> list[Block]:
        return list(self._blocks())

    def _blocks(self) -> Iterator[Block]:
        verdict = self.verdict
        if not self.ok:
            yield Heading(UNSOUND)
            yield Paragraph(verdict.difference, "warning")
            return
        yield Heading(SOUND if verdict.commitments else UNANCHORED)
        yield Figures([(DICE, verdict.dice), (SHOTS, verdict.shots), (COMMITMENTS, len(verdict.commitments))])
        for title, messages in ((NOT_REPLAYED, verdict.not_replayed), (CAUTIONS, verdict.cautions)):
            if messages:
                yield Heading(title, level=2)
                yield Items(messages)


def verify(export: FileSource | Mapping[str, Any], commitments: Iterable[str] = ()) -> Verification:
    """Replays an export, or a fight file. `commitments` are those saved from posts, or the posts' whole text."""
    saved = read_commitments([commitments] if isinstance(commitments, str) else commitments)
    if isinstance(export, Mapping | UserFile):
        return Verification(verified(read_export(export), saved))
    with located(file=str(export)):
        if export != "-" and is_database(export):
            return Verification(verified(FightFile(export).export(), saved))
        return Verification(verified(read_export(export), saved))
