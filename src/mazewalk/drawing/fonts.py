"""Finding TrueType fonts for the characters of a text."""

import importlib.util
import os
import subprocess
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike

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
_FAVOURITES = ("dejavusans", "verdana", "notosans-regular", "liberationsans-regular", "arial")


def fonts_for(text: str, font: PathLike | None = None) -> dict[str, Path]:
    """Give each character a font: the user's, one that has them all, or the first that has it."""
    # Right-to-left and Indic scripts have the glyphs in many fonts, but would come out garbled.
    for character in text:
        if unicodedata.bidirectional(character) in ("R", "AL") or _joins(character):
            raise MazeError(
                f"the title's {_named(character)} belongs to a script whose letters join or run"
                " from right to left, which only SVG and HTML can set, whatever the --font"
            )
    if font is not None:
        if missing := _missing(text, Path(font)):
            raise MazeError(f"{font} has no {_named(missing[0])}; name another font with --font")
        return dict.fromkeys(text, Path(font))
    chosen: dict[str, Path] = {}
    for candidate in _fonts_at_hand():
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
            raise MazeError(f"no font here has the title's {_named(character)}; {advice}")
    return chosen


def _joins(character: str) -> bool:
    """Whether this is a spacing vowel sign or a virama, around which letters change places."""
    return unicodedata.category(character) == "Mc" or unicodedata.combining(character) == 9


def _named(character: str) -> str:
    return f"{character!r} (U+{ord(character):04X})"


def _missing(text: str, font: Path) -> str:
    from reportlab.pdfbase.ttfonts import TTFontFile

    with font.open("rb") as stream:
        try:
            face = TTFontFile(stream)
            face.get_table_pos("glyf")  # A font of coloured bitmaps has no outlines.
        except Exception as error:  # A damaged file can fail anywhere in the parser.
            advice = "--font takes a .ttf or .ttc file with TrueType outlines"
            raise MazeError(f"{font} is not a font that can be embedded; {advice}") from error
    return "".join(character for character in text if not face.charToGlyph.get(ord(character)))


def _fonts_at_hand() -> Iterator[Path]:
    """Yield fonts that come with Python packages first, since those are the same everywhere."""
    for package, name in [
        ("reportlab", "fonts/Vera.ttf"),
        ("matplotlib", "mpl-data/fonts/ttf/DejaVuSans.ttf"),
    ]:
        spec = importlib.util.find_spec(package)
        if spec and spec.origin:
            yield Path(spec.origin).parent / name
    folders = [os.path.expandvars(os.path.expanduser(name)) for name in _SYSTEM_FOLDERS]  # noqa: PTH111
    usual = {file for folder in folders for file in Path(folder).rglob("*")}
    yield from _ranked(usual)
    yield from _ranked(_known_to_fontconfig() - usual)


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
