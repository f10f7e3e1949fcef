"""Writes a character in each layout. Nothing here comes from the reader."""

import csv
import io
import json

FIGURES = {
    "short": "WS|BS|S|T|Ag|Int|Per|WP|Fel|Inf|Wounds|Fate",
    "long": "Weapon Skill|Ballistic Skill|Strength|Toughness|Agility|Intelligence|Perception|Willpower|Fellowship"
    "|Influence|Wounds|Fate Points",
    "russian": "НР|НС|СИЛ|ВЫН|ЛОВ|ИНТ|ВОС|СВ|ОБЩ|ВЛ|Раны|Очки судьбы",
}
FIELDS = {
    "short": "Name|Weapon|Rng|RoF|Dmg|Pen|Clip|Special",
    "long": "Character Name|Weapon|Range|Rate of Fire|Damage|Penetration|Magazine|Qualities",
    "russian": "Имя|Оружие|Дальность|Скорострельность|Урон|Пробитие|Магазин|Свойства",
}


class Writing:
    """A character's labels and values in one set of words. Each method that takes nothing is a layout."""

    def __init__(self, unit, words):
        values = [*unit["characteristics"].values(), unit["wounds"], unit["fate"]]
        self.labels, self.values = FIGURES[words].split("|"), list(map(str, values))
        self.figures = list(zip(self.labels, self.values, strict=True))
        self.name_label, *self.fields = FIELDS[words].split("|")
        self.name = unit["name"]
        self.guns = [
            [*(str(gun[key]) for key in ("name", "range", "rof", "damage", "pen", "clip")), ", ".join(gun["qualities"])]
            for gun in unit["weapon"]
        ]

    def pairs(self, gun):
        return [(field, value) for field, value in zip(self.fields, gun, strict=True) if value]

    def labelled(self, pattern):
        pairs = [(self.name_label, self.name), *self.figures, *(pair for gun in self.guns for pair in self.pairs(gun))]
        return [pattern.format(label, value) for label, value in pairs]

    def tables(self):
        return [[self.name_label, self.name], [], self.labels, self.values, [], self.fields, *self.guns]

    def forum(self):
        guns = " ".join(" ".join([*gun[:6], gun[6].replace(", ", "/")]).strip() for gun in self.guns)
        figures = " ".join(f"{label} ({value})" for label, value in self.figures)
        return [self.name, f"Characteristics {figures}", f"Weapons {guns}"]

    def one_a_line(self):
        return self.labelled("{}: {}")

    def dot_leaders(self):
        return self.labelled("{:.<24} {}")

    def underscores(self):
        return self.labelled("{} ___{}______")

    def label_above(self):
        return self.labelled("{}\n{}")

    def value_first(self):
        return [self.name, *(f"{value} {label}" for label, value in self.figures), *self.profiles()]

    def profiles(self):
        pen, clip = self.fields[4:6]
        return [
            f"{gun[0]} ({gun[1]}m; {gun[2]}; {gun[3]}; {pen} {gun[4]}; {clip} {gun[5]}; {gun[6]})" for gun in self.guns
        ]

    def stat_block(self):
        return [self.name, " ".join(self.labels), " ".join(self.values), "Weapons: " + ", ".join(self.profiles())]

    def chat(self):
        figures = ", ".join(f"{label} {value}" for label, value in self.figures)
        said = [f"{self.name_label}: {self.name}", figures, *self.profiles()]
        return [f"[20:{minute:02}] pat_77: {line.lower()}" for minute, line in enumerate(said)]

    def bbcode(self):
        return ["[spoiler]", *self.labelled("[b]{}:[/b] [color=red]{}[/color]"), "[/spoiler]"]

    def aligned(self):
        return ["".join(f"{cell:<24}" for cell in row) for row in self.tables()]

    def markdown(self):
        return [f"| {' | '.join(row)} |" if row else "" for row in self.tables()]

    def html(self):
        return ["<table>", *(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in self.tables()), "</table>"]

    def exported(self, rows, delimiter, **options):
        file = io.StringIO()
        width = max(map(len, rows))
        csv.writer(file, delimiter=delimiter, **options).writerows([*row, *[""] * (width - len(row))] for row in rows)
        return [file.getvalue()]

    def commas(self):
        return self.exported(self.tables(), ",")

    def semicolons(self):
        return self.exported(self.tables(), ";", quoting=csv.QUOTE_ALL)

    def transposed(self):
        weapons = [list(row) for row in zip(self.fields, *self.guns, strict=True)]
        return self.exported([[self.name_label, self.name], *self.figures, [], *weapons], "\t")

    def keys(self):
        guns = [dict(self.pairs(gun)) for gun in self.guns]
        return [json.dumps({self.name_label: self.name, **dict(self.figures), "weapons": guns}, indent=2)]


LAYOUTS = [
    Writing.forum,
    Writing.one_a_line,
    Writing.dot_leaders,
    Writing.underscores,
    Writing.label_above,
    Writing.value_first,
    Writing.stat_block,
    Writing.chat,
    Writing.bbcode,
    Writing.aligned,
    Writing.markdown,
    Writing.html,
    Writing.commas,
    Writing.semicolons,
    Writing.transposed,
    Writing.keys,
]
