"""The built-in pictures for the start and the goal, each in a square of 100 with y down.

A part is a colour and a path, and is outlined in ink. A part without a colour is only a line.
Paths use SVG's M, L, C and Z; `O x y rx ry` is an ellipse.
"""

from typing import TypeAlias

Drawing: TypeAlias = tuple[tuple[str | None, str], ...]

# Chosen to differ in lightness too, since a print-ready book shows them as greys.
_WHITE, _BLACK, _SILVER, _PINK = "#ffffff", "#000000", "#d5d8de", "#f4a6b4"
_CREAM, _YELLOW, _ORANGE, _RED = "#fff3bf", "#ffd84d", "#f0a028", "#e85d4a"
_SKY, _BLUE, _GREEN, _BROWN = "#d3eefc", "#7cb8e8", "#7cc46a", "#b9824f"

DRAWINGS: dict[str, Drawing] = {
    "mouse": (
        (None, "M20 74 C4 76 1 60 10 52 C18 45 17 34 6 33"),
        (_SILVER, "O67 34 11 12"),
        (_PINK, "O33 82 9 4 O66 82 8 4"),
        (_SILVER, "M17 72 C14 48 38 38 56 45 C74 42 86 58 94 67 C90 78 74 81 58 81 L28 81"
                  " C21 81 18 78 17 72 Z"),
        (_SILVER, "O51 36 15 16"),
        (_PINK, "O51 37 8 9"),
        (_BLACK, "O75 59 2 2.4 O94 67 2.8 2.8"),
        (None, "M74 70 C77 73 81 74 85 73 M29 68 C31 59 45 60 45 72"),
    ),
    "cheese": (
        (_CREAM, "M6 48 L66 18 C81 22 92 33 94 48 Z"),
        (_YELLOW, "M6 48 L94 48 L94 84 L6 84 L6 73 C15 73 15 60 6 60 Z"),
        (_ORANGE, "O31 69 7 7 O54 59 4.5 4.5 O76 69 8.5 8.5 O54 76 2.6 2.6 O63 35 8 4"),
    ),
    "bee": (
        (_SKY, "M46 44 C22 36 20 10 35 10 C47 10 51 28 46 44 Z"),
        (_SKY, "M47 44 C42 24 52 8 63 13 C74 19 64 38 47 44 Z"),
        (_BLACK, "M15 58 L3 63 L15 68 Z"),
        (_YELLOW, "O46 63 33 23"),
        (_BLACK, "M27 45 C22 56 22 70 27 81 L34 84 C29 72 29 54 34 42 Z"
                 " M45 40 C41 54 41 72 45 86 L53 85 C49 72 49 54 53 41 Z"),
        (None, "M76 43 C75 36 76 32 79 28 M85 45 C87 39 90 36 94 35"),
        (_YELLOW, "O78 59 18 18"),
        (_BLACK, "O79 27 1.8 1.8 O95 34 1.8 1.8 O76 55 1.6 2.2 O87 55 1.6 2.2"),
        (None, "M75 65 C78 70 85 70 88 65"),
    ),
    "flower": (
        (None, "M50 56 C48 70 52 84 50 98"),
        (_GREEN, "M50 92 C36 94 24 86 21 73 C36 71 47 79 50 92 Z"
                 " M51 88 C55 76 66 69 80 72 C77 84 65 91 51 88 Z"),
        (_PINK, "O50 15 13 13 O69 29 13 13 O62 51 13 13 O38 51 13 13 O31 29 13 13"),
        (_CREAM, "O50 35 14 14"),
        (_BLACK, "O45 32 0.9 1.3 O55 32 0.9 1.3"),
        (None, "M44 39 C47 43 53 43 56 39"),
    ),
    "rocket": (
        (_YELLOW, "M41 76 C38 86 45 92 50 99 C55 92 62 86 59 76 Z"),
        (_RED, "M35 50 C22 58 19 70 21 84 L38 71 Z M65 50 C78 58 81 70 79 84 L62 71 Z"),
        (_SILVER, "M40 70 L60 70 L62 78 L38 78 Z"),
        (_WHITE, "M50 2 C69 18 71 48 63 72 L37 72 C29 48 31 18 50 2 Z"),
        (_RED, "M50 2 C56 7 60.5 14 63.5 22 C55 25 45 25 36.5 22 C39.5 14 44 7 50 2 Z"),
        (_BLUE, "O50 40 8.5 8.5"),
        (None, "M50 58 L50 72"),
    ),
    "planet": (
        (_CREAM, "M28 46 C10 55 0 65 3 71 L20 66 C17 64 21 59 28 55 Z"
                 " M66 31 C84 25 95 26 97 32 L81 40 C83 36 78 36 70 38 Z"),
        (_BLUE, "O50 51 29 29"),
        (_SKY, "O41 38 5.5 5.5 O59 35 3 3 O31 52 2.5 2.5"),
        (_CREAM, "M3 71 C7 79 32 74 56 63 C80 52 100 39 97 32 C93 39 74 48 53 56"
                 " C32 65 10 72 3 71 Z"),
        (None, "M14 14 L14 26 M8 20 L20 20 M86 74 L86 86 M80 80 L92 80"),
    ),
    "key": (
        (_YELLOW, "M40 44 L92 44 C97 44 97 55 92 55 L90 55 L90 72 L81 72 L81 63 L75 63 L75 70"
                  " L66 70 L66 55 L40 55 Z"),
        (_YELLOW, "O24 50 21 21"),
        (_WHITE, "O22 50 9 9"),
        (_ORANGE, "M47 39 L53 39 L53 60 L47 60 Z"),
    ),
    "chest": (
        (_BROWN, "M8 48 C8 26 16 18 30 18 L70 18 C84 18 92 26 92 48 Z"
                 " M8 48 L92 48 L90 86 L10 86 Z"),
        (None, "M11 33 L89 33 M9 68 L91 68"),
        (_YELLOW, "M21 19 L31 18 L31 86 L21 86 Z M69 18 L79 19 L79 86 L69 86 Z"),
        (_YELLOW, "M6 44 L94 44 L94 53 L6 53 Z"),
        (_CREAM, "M41 40 L59 40 L59 58 C59 68 41 68 41 58 Z"),
        (_BLACK, "O50 50 2 2 M50 51 L51 58 L49 58 Z"),
    ),
    "car": (
        (_RED, "M4 68 L4 56 C4 50 9 47 17 46 C22 32 29 25 45 25 C60 25 67 32 73 46"
               " C88 47 96 51 96 60 L96 68 C96 71 94 72 91 72 L9 72 C6 72 4 71 4 68 Z"),
        (_SKY, "M25 46 C28 36 33 32 42 32 L42 46 Z M49 32 C57 32 61 36 65 46 L49 46 Z"),
        (_CREAM, "O89 57 3.5 3.5"),
        (_BLACK, "O26 72 10.5 10.5 O73 72 10.5 10.5"),
        (_WHITE, "O26 72 5.5 5.5 O73 72 5.5 5.5"),
    ),
    "house": (
        (_BROWN, "M67 14 L78 14 L78 40 L67 40 Z"),
        (_CREAM, "M17 46 L83 46 L83 92 L17 92 Z"),
        (_RED, "M50 8 L95 50 L5 50 Z"),
        (_BROWN, "M27 92 L27 68 C27 57 46 57 46 68 L46 92 Z"),
        (_SKY, "M56 60 L75 60 L75 79 L56 79 Z O50 34 6 6"),
        (None, "M65.5 60 L65.5 79 M56 69.5 L75 69.5 M41 78 L41 78.5"),
    ),
}  # fmt: skip
