import pickle

from rangecard.core.forms import KeyForm


class Box(KeyForm):
    name: str | None = "box"
    size: int = 1


def test_a_copy_does_not_keep_its_originals_hash():
    box = Box.of(size=2)
    keys = {box: "two"}
    assert keys[Box.of().but(size=2)] == keys[pickle.loads(pickle.dumps(box))] == "two"
    assert hash(box.but(size=3)) == hash(Box.of(size=3)) != hash(box)


def test_what_is_not_known_counts_as_not_given():
    known = Box.of(name=None, size=1).known()
    assert (known.name, known.written()) == ("box", {"size": 1})
