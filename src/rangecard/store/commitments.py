"""A commitment as reports print it and players save it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rangecard.core.errors import Malformed, Quoted
from rangecard.store import say

NOT_A_COMMITMENT = say("not_a_commitment", "“{value}” holds no commitment. One looks like R3- and then 64 hex digits.")

_PRINTED = re.compile(r"\b(?:R\d{1,9}|END)-[0-9a-f]{64}\b", re.IGNORECASE)


def commitment_text(commitment: Mapping[str, Any]) -> str:
    return f"R{commitment['round']}-{commitment['sha256']}"


def closing_text(entry: Mapping[str, Any]) -> str:
    """No later commitment covers a fight's last round, so its final report gives the hash of the log itself."""
    return f"END-{entry['head']}"


def read_commitments(texts: Iterable[str]) -> set[str]:
    """Each text is a bare hash, or anything that holds commitments as reports print them, such as a saved post."""
    found: set[str] = set()
    for text in texts:
        bare = re.fullmatch(r"[0-9a-f]{64}", text.strip(), re.IGNORECASE)
        if not (own := [bare[0]] if bare else _PRINTED.findall(text)):
            raise Malformed(NOT_A_COMMITMENT(value=Quoted(text)), field="commitment")
        found.update(each[:-64].upper() + each[-64:].lower() for each in own)
    return found
