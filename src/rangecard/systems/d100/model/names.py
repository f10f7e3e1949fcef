"""The game's words: each set of things by id, with its English name and the other ways that sheets write it."""

from collections.abc import Mapping
from functools import cached_property

from rangecard.core.errors import Quoted
from rangecard.core.messages import Phrase
from rangecard.core.readers import Reader, choice
from rangecard.core.spelling import fold, unknown
from rangecard.systems.d100 import say


class Words:
    """Each entry is `id="Name|another spelling|..."`. The names in every language are spellings too."""

    def __init__(self, kind: str, entries: Mapping[str, str]) -> None:
        written = {id: entry.split("|") for id, entry in entries.items()}
        self.terms = say.terms(kind, {id: names[0] for id, names in written.items()})
        self.also = {spelling: id for id, names in written.items() for spelling in names[1:]}

    def __call__(self, id: str) -> Phrase | str:
        return self.terms(id)

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Every spelling, folded, with the id that it means."""
        return {fold(spelling): id for spelling, id in (self.also | self.terms.spellings()).items()}

    def find(self, text: str) -> str | None:
        return text if text in self.terms else self.spellings.get(fold(text))

    def read(self, value: object) -> str:
        if (id := self.find(str(value))) is None:
            raise unknown(Quoted(value).text(), self.terms)
        return id

    @property
    def reader(self) -> Reader:
        return choice(self.terms, self.also)


CHARACTERISTICS = Words(
    "characteristic",
    {
        "WS": "Weapon Skill|НР|ББ|Навык рукопашной|Ближний бой",
        "BS": "Ballistic Skill|НС|Навык стрельбы|Стрельба",
        "S": "Strength|Str|СИЛ|Сила",
        "T": "Toughness|Tou|ВЫН|Выносливость|Стойкость",
        "AG": "Agility|Agi|ЛОВ|Ловкость",
        "INT": "Intelligence|ИНТ|Интеллект",
        "PER": "Perception|ВОС|Восприятие",
        "WP": "Willpower|Wil|Will Power|СВ|Сила воли",
        "FEL": "Fellowship|ОБЩ|Общительность|Товарищество",
        "INF": "Influence|Ifl|ВЛ|Влияние",
    },
)

SKILLS = Words(
    "skill",
    {
        "acrobatics": "Acrobatics|Акробатика",
        "athletics": "Athletics|Атлетика",
        "awareness": "Awareness|Бдительность|Внимательность",
        "charm": "Charm|Обаяние|Очарование",
        "command": "Command|Командование",
        "commerce": "Commerce|Коммерция|Торговля",
        "common_lore": "Common Lore|CL|Общие знания|Обыденное знание",
        "deceive": "Deceive|Обман",
        "dodge": "Dodge|Уклонение",
        "forbidden_lore": "Forbidden Lore|FL|Запретные знания|Запретное знание",
        "inquiry": "Inquiry|Дознание|Сбор информации",
        "interrogation": "Interrogation|Допрос",
        "intimidate": "Intimidate|Запугивание",
        "linguistics": "Linguistics|Лингвистика",
        "logic": "Logic|Логика",
        "medicae": "Medicae|Медика|Медицина",
        "navigate": "Navigate|Навигация",
        "operate": "Operate|Управление",
        "parry": "Parry|Парирование",
        "psyniscience": "Psyniscience|Psyscience|Психонаука|Псинаука|Пси-чутьё",
        "scholastic_lore": "Scholastic Lore|SL|Учёные знания|Схоластическое знание",
        "scrutiny": "Scrutiny|Проницательность",
        "security": "Security|Безопасность|Взлом",
        "sleight_of_hand": "Sleight of Hand|Ловкость рук",
        "stealth": "Stealth|Скрытность",
        "survival": "Survival|Выживание",
        "tech_use": "Tech-Use|Techuse|Техпользование|Технопользование",
        "trade": "Trade|Ремесло",
    },
)

FOLDED_SKILLS = {
    "stealth": "Concealment|Silent Move|Shadowing|Маскировка|Бесшумный шаг|Бесшумное передвижение|Слежка",
    "athletics": "Climb|Swim|Лазание|Плавание",
    "awareness": "Search|Поиск",
    "operate": "Drive|Pilot|Вождение|Пилотирование",
    "navigate": "Navigation",
    "linguistics": "Speak Language|Знание языка",
}
"""The skills of the first edition, Rogue Trader and Deathwatch, by the skill that replaced them."""
NEWER_SKILLS = {fold(old): id for id, olds in FOLDED_SKILLS.items() for old in olds.split("|")}

QUALITIES = Words(
    "quality",
    {
        "accurate": "Accurate|Точное",
        "blast": "Blast|Взрыв|Взрывное",
        "concussive": "Concussive|Оглушающее|Контузящее",
        "corrosive": "Corrosive|Разъедающее|Едкое",
        "crippling": "Crippling|Калечащее",
        "felling": "Felling|Разящее|Валящее",
        "flame": "Flame|Огненное|Пламя|Зажигательное",
        "graviton": "Graviton|Гравитонное",
        "hallucinogenic": "Hallucinogenic|Галлюциногенное",
        "haywire": "Haywire|ЭМИ",
        "inaccurate": "Inaccurate|Неточное",
        "indirect": "Indirect|Навесное",
        "lance": "Lance|Копьё|Лэнс",
        "maximal": "Maximal|Максимальное",
        "melta": "Melta|Мельта",
        "overheats": "Overheats|Overheat|Перегрев",
        "primitive": "Primitive|Примитивное",
        "proven": "Proven|Проверенное",
        "razor_sharp": "Razor Sharp|Бритвенно-острое",
        "recharge": "Recharge|Подзарядка",
        "reliable": "Reliable|Надёжное",
        "sanctified": "Sanctified|Освящённое",
        "scatter": "Scatter|Разброс|Рассеивание",
        "shocking": "Shocking|Шоковое",
        "smoke": "Smoke|Дым|Дымовое",
        "snare": "Snare|Опутывающее",
        "spray": "Spray|Распыление",
        "storm": "Storm|Шторм|Штормовое",
        "tearing": "Tearing|Разрывное",
        "toxic": "Toxic|Токсичное",
        "twin_linked": "Twin-Linked|Twinlinked|Спаренное",
        "unreliable": "Unreliable|Ненадёжное",
        "vengeful": "Vengeful|Мстительное",
        "balanced": "Balanced|Сбалансированное",
        "defensive": "Defensive|Защитное",
        "flexible": "Flexible|Гибкое",
        "force": "Force|Психосиловое",
        "power_field": "Power Field|Силовое поле",
        "unbalanced": "Unbalanced|Несбалансированное",
        "unwieldy": "Unwieldy|Громоздкое",
    },
)

GRENADES = Words(
    "grenade",
    {
        "frag": "Frag grenade|Fragmentation|Фраг|Осколочная",
        "krak": "Krak grenade|Крак|Бронебойная",
        "stun": "Stun grenade|Оглушающая|Шоковая|Светошумовая",
        "smoke": "Smoke grenade|Дымовая|Дым",
        "hallucinogen": "Hallucinogen grenade|Hallucinogenic|Halucennogenic|Галлюциногенная",
        "fire bomb": "Fire bomb|Firebomb|Molotov|Molotov cocktail|Molotov Coctail|Коктейль Молотова|Зажигательная",
    },
)

DAMAGE_TYPES = Words(
    "type",
    {
        "E": "energy|En|Э|энергетический|энергия",
        "I": "impact|Imp|У|ударный",
        "R": "rending|Rend|Р|режущий|разрывающий",
        "X": "explosive|Exp|В|взрывной",
    },
)

CLASSES = Words(
    "class",
    {
        "pistol": "pistol|пистолет",
        "basic": "basic|основное|ручное|базовое",
        "heavy": "heavy|тяжёлое",
        "thrown": "thrown|метательное",
        "grenade": "grenade|граната",
        "melee": "melee|рукопашное|холодное|ближнего боя",
    },
)

CRAFTSMANSHIP = Words(
    "craftsmanship",
    {
        "poor": "poor|плохое|низкое",
        "common": "common|обычное",
        "good": "good|хорошее",
        "best": "best|лучшее|высшее",
    },
)

SIGHTS = Words(
    "sight",
    {
        "red_dot": "red-dot sight|red dot laser sight|коллиматор|лазерный прицел",
        "motion_predictor": "motion predictor",
        "telescopic": "telescopic sight|scope|оптика|оптический прицел",
    },
)

LOCATIONS = Words(
    "location",
    {
        "head": "head|голова|голову",
        "right_arm": "right arm|правая рука|правую руку",
        "left_arm": "left arm|левая рука|левую руку",
        "body": "body|torso|корпус|тело|торс",
        "right_leg": "right leg|правая нога|правую ногу",
        "left_leg": "left leg|левая нога|левую ногу",
    },
)

PARTS = Words(
    "part",
    {"head": "head", "arm": "arm|arms|рука|руки", "body": "body", "leg": "leg|legs|нога|ноги"},
)

SIZES = Words(
    "size",
    {
        "miniscule": "miniscule|minuscule|1",
        "puny": "puny|2",
        "scrawny": "scrawny|weedy|3",
        "average": "average|4",
        "hulking": "hulking|5",
        "enormous": "enormous|6",
        "massive": "massive|7",
        "immense": "immense|8",
        "monumental": "monumental|9",
        "titanic": "titanic|10",
    },
)

STEPS_FROM_AVERAGE = {size: place - list(SIZES.terms).index("average") for place, size in enumerate(SIZES.terms)}

MODES = say.terms(
    "mode",
    {
        "single": "single shot",
        "semi": "semi-auto burst",
        "full": "full-auto burst",
        "suppress_semi": "suppressing semi-auto",
        "suppress_full": "suppressing full auto",
    },
)
MELEE_MODES = say.terms(
    "melee_mode",
    {
        "single": "Standard Attack",
        "charge": "Charge",
        "all_out": "All Out Attack",
        "swift": "Swift Attack",
        "lightning": "Lightning Attack",
        "feint": "Feint and attack",
    },
)
ONLY_IN_MELEE = frozenset(MELEE_MODES.keys() - MODES.keys())
POWER_KINDS = say.terms(
    "power_kind",
    {
        "bolt": "psychic bolt",
        "barrage": "psychic barrage",
        "storm": "psychic storm",
        "blast": "psychic blast",
        "other": "power with no attack",
    },
)
PSYKERS = say.terms("psyker", {"bound": "bound", "unbound": "unbound", "daemonic": "daemonic"})
AIMS = say.terms("aim", {"none": "no aim", "half": "half aim", "full": "full aim"})
RELOADS = say.terms("reload_time", {"half": "half action", "full": "full action"})
AIM_HALVES = {"none": 0, "half": 1, "full": 2}
LIGHTS = say.terms("light", {"darkness": "darkness", "shadow": "shadow", "fog": "fog", "smoke": "smoke"})
TARGET_STATES = say.terms(
    "target_state",
    {
        "unaware": "unaware",
        "stunned": "stunned",
        "prone": "prone",
        "running": "running",
        "in_melee": "in melee with another",
        "helpless": "helpless",
        "charged": "has charged",
        "all_out": "made an All Out Attack",
        "defensive": "in a Defensive Stance",
        "guarded": "on guard",
        "unarmed": "has no weapon in hand",
    },
)
STILL = frozenset(("unaware", "stunned", "helpless"))
"""The states in which a character neither fights nor evades."""
SHOOTER_STATES = say.terms(
    "shooter_state",
    {
        "pinned": "pinned",
        "unbraced": "heavy weapon not braced",
        "untrained": "untrained",
        "off_hand": "off hand",
        "prone": "lying down",
        "higher_ground": "on higher ground",
    },
)
FATES = say.terms("fate", {"reroll": "fate reroll", "bonus": "fate bonus", "degree": "fate degree"})
COVERS = Words(
    "cover",
    {
        "planks": "planks",
        "thin_metal": "thin metal",
        "sandbags": "sandbags",
        "barricade": "barricade",
        "stone": "stone",
        "bulkhead": "bulkhead",
    },
)

WAYS = Words(
    "direction",
    {
        "far": "beyond|behind",
        "far_right": "beyond and to the right",
        "right": "to the right|справа",
        "near_right": "short and to the right",
        "near": "short|in front",
        "near_left": "short and to the left",
        "left": "to the left|слева",
        "far_left": "beyond and to the left",
    },
)

DIRECTIONS = tuple(WAYS.terms)
"""Clockwise, as the attacker sees them from behind the target."""


def suppresses(mode: str | None) -> bool:
    return mode in ("suppress_semi", "suppress_full")


def part_of(location: str) -> str:
    """Head, arm, body or leg: the tables do not tell left from right."""
    return location.rpartition("_")[2]
