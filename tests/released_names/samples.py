"""A roster and a fight in each system, kept as they were first released."""

import shutil

from rangecard.systems.registry import all_systems
from tests.released_names import FOLDER
from tests.support.command_line import printed

FILES = FOLDER / "files"


def roster_of(system):
    return FILES / f"{system}.toml"


def fight_of(system):
    return FILES / f"{system}.fight"


def keep_those_missing():
    FILES.mkdir(exist_ok=True)
    for name, system in all_systems().items():
        if not roster_of(name).exists():
            shutil.copyfile(system.example, roster_of(name))
        if not fight_of(name).exists():
            printed("fight new --seed released", fight_of(name), "--roster", roster_of(name))
            printed("fight resolve", fight_of(name))
