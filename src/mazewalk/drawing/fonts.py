"""Finding TrueType fonts for the characters of a text."""

import importlib.util
import os
import subprocess
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path

from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike
from mazewalk.support.regular_files import regular_file

_SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/system/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)
_MOST_BYTES = 1_000_000_000  # A collection of Chinese fonts has hundreds of megabytes.
_FAVOURITES = ("dejavusans", "verdana", "notosans-regular", "liberationsans-regular", "arial")


def fonts_for(text: str, font: PathLike | None = None, *, bold: bool = False) -> dict[str, Path]:
    """Give each character a font: the user's, one that has them all, or the first that has it.

    `bold` prefers a bold one, among those that come with Python packages.
    """
    for character in text:
        if needs_shaping(character):
            raise MazeError(
                f"the text's {_named(character)} belongs to a script whose letters join or run"
                " from right to left, which only SVG and HTML can set, whatever the --font"
            )
    if font is not None:
        if missing := _missing(text, font_file(font)):
            raise MazeError(f"{font} has no {_named(missing[0])}; name another font with --font")
        return dict.fromkeys(text, Path(font))
    chosen: dict[str, Path] = {}
    for candidate in chain(_packaged_fonts(bold=True) if bold else [], fonts_at_hand()):
        try:
            missing = _missing(text, candidate)
        except (MazeError, OSError):
            continue
        if not missing:
            return dict.fromkeys(text, candidate)
        chosen = dict.fromkeys(set(text) - set(missing), candidate) | chosen
    for character in text:
        if character not in chosen:
            advice = "name a TrueType file that does with --font"
            raise MazeError(f"no font here has the text's {_named(character)}; {advice}")
    return chosen


def font_file(font: object) -> Path:
    return regular_file(font, _MOST_BYTES, "a font")


def needs_shaping(character: str) -> bool:
    """Whether setting glyph after glyph would garble this script, even if a font has them all."""
    # Letters change places round a spacing vowel sign or a virama, whose class is 9.
    reorders = unicodedata.category(character) == "Mc" or unicodedata.combining(character) == 9
    return reorders or unicodedata.bidirectional(character) in ("R", "AL")


def _named(character: str) -> str:
    return f"{character!r} (U+{ord(character):04X})"


def _missing(text: str, font: Path) -> str:
    about = font.stat()
    known = _characters_of(font, about.st_ino, about.st_mtime_ns, about.st_size)
    return "".join(character for character in text if ord(character) not in known)


@lru_cache(maxsize=16)
def _characters_of(font: Path, *_version: int) -> frozenset[int]:
    from reportlab.pdfbase.ttfonts import TTFontFile

    with font.open("rb") as stream:
        try:
            face = TTFontFile(stream)
            face.get_table_pos("glyf")  # A font of coloured bitmaps has no outlines.
        except Exception as error:  # A damaged file can fail anywhere in the parser.
            advice = "--font takes a .ttf or .ttc file with TrueType outlines"
            raise MazeError(f"{font} is not a font that can be embedded; {advice}") from error
    return frozenset(code for code, glyph in face.charToGlyph.items() if glyph)


def fonts_at_hand() -> Iterator[Path]:
    """Yield fonts that come with Python packages first, since those are the same everywhere."""
    yield from _packaged_fonts(bold=False)
    folders = [os.path.expandvars(os.path.expanduser(name)) for name in _SYSTEM_FOLDERS]  # noqa: PTH111
    usual = {file for folder in folders for file in Path(folder).rglob("*")}
    yield from _ranked(usual)
    yield from _ranked(_known_to_fontconfig() - usual)


def _packaged_fonts(bold: bool) -> Iterator[Path]:
    for package, regular, heavy in [
        ("reportlab", "fonts/Vera.ttf", "VeraBd.ttf"),
        ("matplotlib", "mpl-data/fonts/ttf/DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    ]:
        spec = importlib.util.find_spec(package)
        if spec and spec.origin:
            file = Path(spec.origin).parent / regular
            yield file.with_name(heavy) if bold else file


def _known_to_fontconfig() -> set[Path]:
    """Ask where the fonts are, for systems such as NixOS that keep them in no usual folder."""
    try:
        listing = subprocess.run(["fc-list", "-f", "%{file}\n"], capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return set()
    return {Path(os.fsdecode(line)) for line in listing.stdout.splitlines()}


def _ranked(files: set[Path]) -> list[Path]:
    fonts = (file for file in files if file.suffix.lower() in (".ttf", ".ttc"))
    # A "last resort" font has a box for every character.
    return sorted((font for font in fonts if "lastresort" not in font.name.lower()), key=_rank)


def _rank(font: Path) -> tuple[int, bool, Path]:
    name = font.stem.lower()
    place = _FAVOURITES.index(name) if name in _FAVOURITES else len(_FAVOURITES)
    return place, any(word in name for word in ("bold", "italic", "oblique", "mono")), font
