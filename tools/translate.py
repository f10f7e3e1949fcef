"""Keeps each package's gettext catalogues in step with its phrases.

python tools/translate.py [PACKAGE...]   add new phrases to locales/*.po, drop old ones, and compile locales/*.mo
"""

import io
import pkgutil
import sys
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import rangecard
from rangecard.core.messages import LANGUAGES, PHRASES, Phrase, locales_of

TRANSLATED = [language for language in LANGUAGES if language != "en"]


def phrases_by_package() -> dict[str, list[Phrase]]:
    for module in pkgutil.walk_packages(rangecard.__path__, "rangecard."):
        import_module(module.name)
    packages: dict[str, list[Phrase]] = {}
    for (package, _), phrase in sorted(PHRASES.items()):
        if package.startswith("rangecard."):
            packages.setdefault(package, []).append(phrase)
    return packages


def source_of(package: str, language: str) -> Path:
    return locales_of(package) / f"{language}.po"


def catalogue(package: str, language: str, phrases: list[Phrase]) -> Catalog:
    """Today's phrases, with the translations that the .po file has for them."""
    source = source_of(package, language)
    old = read_po(io.BytesIO(source.read_bytes() if source.exists() else b""), abort_invalid=True)
    new = Catalog(locale=language, fuzzy=False)
    for phrase in phrases:
        english = (phrase.english, phrase.plural) if phrase.plural else phrase.english
        known = old.get(english, phrase.context)
        blank = ("",) * new.num_plurals if phrase.plural else ""
        new.add(english, known.string if known else blank, context=phrase.context).flags.clear()
    return new


def written(catalogue: Catalog) -> bytes:
    """The .po file. Its header has no dates, so that it changes only when a phrase does."""
    body = io.BytesIO()
    write_po(body, catalogue, width=0, no_location=True, omit_header=True)
    header = "".join(f'"{name}: {value}\\n"\n' for name, value in _headers(catalogue))
    return f'# Model-written.\nmsgid ""\nmsgstr ""\n{header}\n'.encode() + body.getvalue().rstrip() + b"\n"


def compiled(catalogue: Catalog) -> bytes:
    catalogue.creation_date = catalogue.revision_date = datetime(2026, 1, 1, tzinfo=UTC)
    binary = io.BytesIO()
    write_mo(binary, catalogue)
    return binary.getvalue()


def _headers(catalogue: Catalog) -> list[tuple[str, str]]:
    return [
        (name, value) for name, value in catalogue.mime_headers if name in ("Language", "Plural-Forms", "Content-Type")
    ]


def main(chosen: list[str]) -> None:
    for package, phrases in phrases_by_package().items():
        if chosen and package not in chosen:
            continue
        locales_of(package).mkdir(exist_ok=True)
        for language in TRANSLATED:
            current = catalogue(package, language, phrases)
            source_of(package, language).write_bytes(written(current))
            source_of(package, language).with_suffix(".mo").write_bytes(compiled(current))
            missing = sum(not all(m.string if m.pluralizable else [m.string]) for m in current if m.id)
            print(f"{package} {language}: {len(phrases)} phrases, {missing} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
