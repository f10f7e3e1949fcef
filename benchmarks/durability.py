"""Kills fights in the middle of commands, and flips bits in their files. It needs `fork`.

python -m benchmarks.durability [TRIALS]
"""

import multiprocessing
import random
import shutil
import sys
import time
from collections import Counter
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import rangecard
from rangecard import FightFile, RangecardError, verify

FIRST_RELEASE = Path(__file__).resolve().parents[1] / "tests" / "store" / "files" / "space-1.fight"
GUN = {"name": "Gun", "projectile_speed": 1000, "range": 3000, "damage": "2d20"}


def four_ships(path):
    """Three rounds are played, so that there is a backup."""
    ships = [
        {
            "name": name,
            "side": name[0],
            "skill": 60,
            "top_speed": 100,
            "hull": 10**6,
            "weapon": [GUN],
            "order": {"at": at},
        }
        for name, at in (("A1", "B1"), ("A2", "B2"), ("B1", "A1"), ("B2", "A2"))
    ]
    fight = FightFile.new(path, {"system": "space", "range": "900 m", "unit": ships})
    for _ in range(3):
        fight.resolve()
    return Path(path)


def copied(source, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for file in source.parent.glob(f"{source.name}*"):
        shutil.copy(file, folder)
    return folder / source.name


def play_until_killed(path, acknowledged):
    fight = FightFile(path)
    acknowledged.send(fight.revision())
    for step in count():
        try:
            fight.add_word("fox") if step % 2 else fight.resolve()
        except rangecard.Forbidden:
            fight.undo()
        acknowledged.send(fight.revision())


def killed(source, folder, chance):
    path, context = copied(source, folder), multiprocessing.get_context("fork")
    heard, acknowledged = context.Pipe(duplex=False)
    (process := context.Process(target=play_until_killed, args=(path, acknowledged))).start()
    revision = heard.recv()
    time.sleep(chance.uniform(0, 0.15))
    process.kill()
    process.join()
    while heard.poll():
        revision = heard.recv()
    journal = "in a write" if any(folder.glob("*-journal")) else "between writes"
    for file in (path, *folder.glob("*.backup")):
        FightFile(file).check()
    fight = FightFile(path)
    is_whole = fight.revision() - revision in (0, 1) and verify(fight.export()).ok
    return f"killed {journal}: {'nothing lost' if is_whole else 'LOST'}"


def next_round(path):
    (fight := FightFile(path)).resolve()
    export = fight.export()
    return export["state"], export["rounds"][:-1], export["log"][:-1], fight.report().secret["key"]


def flipped(source, folder, chance, sound):
    path = copied(source, folder)
    data = bytearray(path.read_bytes())
    data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    path.write_bytes(data)
    try:
        return "played as the sound file does" if next_round(path) == sound else "PLAYED WRONGLY"
    except RangecardError as error:
        if error.message.id == "newer_fight":
            path.rename(folder / "taken for a newer format")
        elif path.read_bytes() != data:
            return "WRITTEN TO, THEN REFUSED"
    if not any(folder.glob("*.backup")):
        return "refused, untouched"
    FightFile(path).restore()
    return "refused, untouched, and restored whole" if next_round(path) == sound else "RESTORED WRONGLY"


def main(trials):
    chance = random.Random(1)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "trial")
        sources = {"format 2": four_ships(Path(scratch, "ships.fight")), "format 1": FIRST_RELEASE}
        for name, source in sources.items():
            sound = next_round(copied(source, folder))
            for results in (
                Counter(killed(source, folder, chance) for _ in range(trials)),
                Counter(flipped(source, folder, chance, sound) for _ in range(trials)),
            ):
                for result, times in results.most_common():
                    print(f"{name}  {times:>5}  {result}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
