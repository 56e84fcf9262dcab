"""One character for each value of a table, so that a row can be a string whatever it holds."""

from mazewalk.formats.source import Source, narrowed, quoted
from mazewalk.formats.text.lines import plain_value

WORDS = {
    **dict.fromkeys(["WALL", "BLOCK", "BLOCKED", "OBSTACLE"], "#"),
    **dict.fromkeys(["PATH", "FLOOR", "EMPTY", "OPEN", "FREE", "PASSAGE", "SPACE", "ROAD"], "."),
    **dict.fromkeys(["START", "ENTRY", "ENTRANCE"], "S"),
    **dict.fromkeys(["GOAL", "END", "EXIT", "FINISH", "TARGET"], "G"),
}
_FIRST_STAND_IN, _MOST_STAND_INS = 0xF0000, 60_000  # Unicode's plane for private use.


class Alphabet(dict[str, str]):
    """Maps a value to its symbol. A longer value, such as `-1` or `lava`, gets a stand-in."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._stand_ins: dict[str, str] = {}
        self._values: dict[str, str] = {}
        self._punctuation: dict[int, str] = {}

    def __missing__(self, value: str) -> str:
        plain = _spelt(value)
        if len(plain) > 1 and plain not in self._stand_ins:
            if len(self._values) == _MOST_STAND_INS:
                raise self._source.error("too many different values; costs need --from costs")
            stand_in = self._stand_ins[plain] = chr(_FIRST_STAND_IN + len(self._values))
            self._values[stand_in] = plain_value(value.strip())
        self[value] = self._stand_ins.get(plain, plain)
        return self[value]

    def without_punctuation(self, lines: list[str], named: str) -> list[str]:
        """Put stand-ins for commas and quotes that a flag names, where they separate nothing."""
        marks = set(named) & set(",;\"'")
        rows = [line for line in lines if line.strip()] if marks else []
        for mark in marks if len(set(map(len, rows))) == 1 else ():
            if len({row.count(mark) for row in rows}) > 1:
                stand_in = self._punctuation[ord(mark)] = chr(_FIRST_STAND_IN + len(self._values))
                self._values[stand_in] = mark
        return [line.translate(self._punctuation) for line in lines] if self._punctuation else lines

    def row(self, values: list[str]) -> str:
        row = "".join(values)
        short = len(row) == len(values) and "" not in values
        return row if short else "".join(map(self.__getitem__, values))

    def value(self, symbol: str) -> str:
        """Return a symbol as the file spells it."""
        return self._values.get(symbol, symbol)

    def shown(self, symbol: str) -> str:
        return quoted(self.value(symbol))

    def symbols(self, flag: str | None) -> str:
        """Return the symbols that a flag names: its characters, or values with commas between."""
        flag = narrowed(flag or "")
        if self._punctuation:
            return flag.translate(self._punctuation)
        parts = [_spelt(part) for part in flag.split(",")]
        words = any(part.strip().upper() in WORDS for part in flag.split(",")) and any(
            value.strip().upper() in WORDS for value in self
        )
        numbers = self._values and any(part.lstrip("-").isdigit() for part in parts)
        if words or numbers or any(part in self._stand_ins for part in parts):
            return "".join(self._stand_ins.get(part, part * (len(part) == 1)) for part in parts)
        return flag

    def flag(self, symbols: str) -> str:
        """Undo `symbols`. Digits get commas too, so that they do not look like one number."""
        return ("," if self._stand_ins or symbols.isdigit() else "").join(map(self.value, symbols))


def _spelt(value: str) -> str:
    plain = plain_value(value.strip()) or " "
    return plain if len(plain) == 1 else WORDS.get(plain.upper(), plain.upper())
