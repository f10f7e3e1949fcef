"""Removes the times and nicknames that a messenger puts before each message."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rangecard.systems.d100.readers.text.markup import Line
from rangecard.systems.d100.readers.text.tokens import Tokeniser

_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_TIME = rf"(?:(?:{_DATE}|today|yesterday|сегодня|вчера),? ?(?:at |в |T)?)?{_CLOCK}(?:,? {_DATE})?"
_STAMP = re.compile(rf"\s{{0,8}}[\[(]?{_TIME}[\])]?(?: -)?(?:\s+|$)", re.IGNORECASE)
_SIGNED = re.compile(rf"[^:\d][^:]{{0,40}}?[ \[(]{_TIME}[\])]?(?::\s*|\s*$)", re.IGNORECASE)
_ANGLED = re.compile(r"\s{0,8}<[^<>]{1,32}>:?\s*")
_NICKNAME = re.compile(r"([^\s:,;|\"{][^:,;|\t]{0,31}):(?:\s+|$)")


def without_senders(lines: Sequence[Line], tokeniser: Tokeniser) -> Iterator[Line]:
    # With no time beside it, a nickname is known by starting several lines.
    starts = Counter(found[1] for line in lines if (found := _NICKNAME.match(line.text)))
    for number, text in lines:
        stamp = _STAMP.match(text)
        message = text[stamp.end() :] if stamp else text
        if sender := _ANGLED.match(message) or (None if stamp else _SIGNED.match(message)):
            message = message[sender.end() :]
        elif (sender := _NICKNAME.match(message)) and (stamp or starts[sender[1]] > 1):
            is_label = all(token.senses or not token.text.isalnum() for token in tokeniser.cell(sender[1]))
            message = message if is_label else message[sender.end() :]
        if message or not text:
            yield Line(number, message)
