"""Where a clause ends with no punctuation to show it: `if he fires I dodge`, «не стреляю перезаряжаюсь»."""

from collections.abc import Sequence
from itertools import takewhile

from rangecard.play.posts.signs import MENTIONS, Sign

_FINITE = ("first", "third", "past", "habit", "imperative")
_TERMS = ("weapon", "details", "places")


def seam_before(so_far: Sequence[Sign], sign: Sign, after: Sequence[Sign], joint: str) -> int | None:
    """If the sign belongs to a new clause, how many of those before it stay in the old one."""
    if not any(it.is_content or _is_a_verb(it) for it in so_far) or sign.is_japanese:
        return None
    if sign.is_russian and _is_a_verb(sign) and any(map(_is_a_verb, so_far)):
        seam = len(so_far) - len(list(takewhile(_leads, reversed(so_far))))
        is_denied = any(it.means("not", "not_after", "later", "spare") for it in (*so_far[seam:], sign))
        topic = so_far[seam - 1]  # «Убивать не хочу», «огонь пока не открываю».
        if is_denied and (topic.form == "infinitive" or topic.is_act or topic.kind in _TERMS):
            is_another = topic.kind == "weapon" and any(it.kind == "weapon" for it in so_far[: seam - 1])
            return seam - 1 if topic.form == "infinitive" or is_another else None
        return seam
    return len(so_far) if any(it.is_content for it in so_far) and _begins_anew(so_far, sign, after, joint) else None


def _is_a_verb(sign: Sign) -> bool:
    """A Russian clause has one."""
    is_telling = sign.kind != "grammar" or sign.means("not", "not_after", "spare", "later")
    return sign.is_russian and sign.form in _FINITE and is_telling and sign.kind not in (*MENTIONS, "weapon")


def _leads(sign: Sign) -> bool:
    return sign.means("not", "filler", "now", "i", "he") and not _is_a_verb(sign)


def _begins_anew(so_far: Sequence[Sign], sign: Sign, after: Sequence[Sign], joint: str) -> bool:
    """A new subject does, and so does a correction."""
    last, following = so_far[-1], after[0] if after else None
    if sign.means("correction", "cancel"):
        return True
    if joint == "if" and last.means("fallen"):
        return sign.kind != "grammar" or sign.is_i
    has_an_act = any(it.is_act for it in so_far)
    is_whole = last.kind in (*MENTIONS, "weapon") and has_an_act
    if is_whole and following and sign.lower in ("no", "not", "without", "не", "без") and following.is_act:
        return True
    has_terms = has_an_act or any(it.kind in _TERMS for it in so_far)
    if sign.means("sorry") and has_terms:
        return any(it.kind in MENTIONS for it in so_far)
    if last.means("me") and sign.kind == "weapon" and so_far[0].means("he", "filler"):  # "He's on me laser at him."
        return True
    if sign.lower == "у" and following and following.means("him", "me"):  # «У него гранаты».
        return has_an_act and any(it.kind in MENTIONS for it in so_far)
    if not sign.is_russian:
        return (sign.means("he") or sign.is_i or (sign.means("you") and is_whole)) and not last.means("says")
    if sign.means("he") or sign.lower == "мне":
        goes_on_with_talk = bool(following and not any(it.is_act or it.kind in MENTIONS for it in after))
        return has_terms and (goes_on_with_talk or (has_an_act and any(it.kind in MENTIONS for it in so_far)))
    return joint == "if" and sign.form == "first"
