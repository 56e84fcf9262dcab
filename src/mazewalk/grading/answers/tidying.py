"""Taking off what programs, models and markup put round an answer."""

import re
import unicodedata

from mazewalk.grading.answers.claims import BARE_GRID, MARKED_GRID, UnreadableError
from mazewalk.grading.answers.prose.remarks import casts_doubt
from mazewalk.grading.answers.prose.words import BRACKETED_CELL
from mazewalk.model.maze import Maze

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LOOKALIKES = str.maketrans(
    "−’‘“”⬆➡⬇⬅⇧⇨⇩⇦⇒⟶➔➜⮕", "-''\"\"↑→↓←↑→↓←→→→→→", f"\ufeff\ufe0f\u200b{MARKED_GRID}{BARE_GRID}"
)
_THINKING_ENDS = re.compile(r"</(?:think|thinking|reasoning|scratchpad)>", re.IGNORECASE)
_SPECIAL_TOKEN = re.compile(
    r"<\|[\w ]{1,30}\|>|\[(?:EOS|PAD|SEP|END)\]|\bEOS$"
    r"|</?(?:s|eos|bos|pad|end|eot|end_of_turn|path(?:_start|_end)?|solution|moves|br)>",
    re.IGNORECASE,
)
_NUMPY_NUMBER = re.compile(r"\b(?:np|numpy)\.(?:u?int|float|str_)\d*\(([-\w.']+)\)")
_ARRAY_TYPE = re.compile(
    r",\s*dtype=[\w.]+|\b(?:np\.|numpy\.)?(?:array|tensor|deque)(?=\()"
    r"|\b(?:Direction|Move|Action|Dir|java\.awt)\.(?=[A-Z])"
)
_EXPONENT = re.compile(r"\b\d(?:\.\d+)?e[+-]\d+", re.IGNORECASE)  # As numpy.savetxt writes.
_LATEX_ARROWS = {"uparrow": "↑", "downarrow": "↓", "leftarrow": "←", "rightarrow": "→", "to": "→"}
_LATEX = re.compile(r"\\(text\w*|math\w+|\w+arrow|to|left|right|q?quad|times)\b|\\[,;!()\[\] ]")
_LABEL_OF_NUMBERS = re.compile(
    r"\b((?:path|route|solution|cells|coordinates)(?: is:?|:| =)) +(?=\d+(?:, |[ \t])[\d, \t]+$)",
    re.IGNORECASE | re.MULTILINE,
)
_FENCE = re.compile(r"```(?:[a-z]{2,12}(?=\n))?")
_CARETS = re.compile(r"(?:^|(?<=:))(?=[<>^v ,]*[v^])[<>^v ,]{2,}$", re.MULTILINE)
_OWN_QUESTION = re.compile(r"(?im)(?:(?<=solvable)|(?<=found))\?(?= (?:true|false|yes|no)$)")
_COURSE_VERDICT = re.compile(r"^.*(?:has a traversing path|No traversing path).*$", re.I | re.M)
_COURSE_HEADING = re.compile(r"(?m)^(?:Random|Example|Maze from).*, \d+x\d+(?:, seed \d+)?:$")
_SUMMARY = re.compile(r"(?m)^(?:Path of ([\d,]+) cells? \(.*\.|(?:note|No path): .*)$")


def tidy(text: str) -> str:
    """Leave out what programs and models add round an answer, and spell signs in one way."""
    text = unicodedata.normalize("NFKC", _COLOUR.sub("", text)).translate(_LOOKALIKES)
    text = _THINKING_ENDS.split("\n".join(text.splitlines()))[-1]
    if "<think>" in text:
        raise UnreadableError("the text ends inside <think>, before any answer")
    text = _ARRAY_TYPE.sub("", _NUMPY_NUMBER.sub(r"\1", _SPECIAL_TOKEN.sub(" ", text)))
    return text.strip("\n").rstrip()


def with_plain_cells(text: str, maze: Maze) -> str:
    """Spell numbers and cells in one way, each cell on one line, with no code fences or LaTeX."""
    text = _without_random_maze(_FENCE.sub("\n", text), maze)
    # Cells without brackets, and the rows of a grid, are read only on lines of their own.
    text = _LABEL_OF_NUMBERS.sub(r"\1\n", text)
    text = _EXPONENT.sub(lambda number: f"{float(number[0]):.15g}", text)
    text = _LATEX.sub(lambda command: f" {_LATEX_ARROWS.get(command[1], '')} ", text)
    text = re.sub(BRACKETED_CELL, lambda cell: cell[0].replace("\n", " "), text)
    indices = r" ?".join([r"\[(-?\d+)\]"] * len(maze.start))
    return re.sub(indices, lambda cell: f"({', '.join(cell.groups())})", text)


def without_summaries(text: str, has_drawing: bool) -> str:
    """Leave only the verdict or length of what mazewalk's own commands say beside a maze."""

    def gist(line: re.Match[str]) -> str:
        if line[1]:
            return f"{line[1].replace(',', '')} cells"
        if line[0].startswith("No path"):
            return "No path."
        return line[0] if casts_doubt(line[0]) else ""

    text = _COURSE_HEADING.sub("", text)
    return _SUMMARY.sub(gist, text) if has_drawing else text


def without_markup(text: str) -> str:
    """Drop Markdown's emphasis, which has to wait until grids marked with `*` have been read."""
    text = _CARETS.sub(lambda line: line[0].translate(str.maketrans("^>v<", "↑→↓←")), text)
    return _OWN_QUESTION.sub(":", re.sub(r"\*\*|__|`", "", text))


def _without_random_maze(text: str, maze: Maze) -> str:
    """Course 1's program also searches a random maze, which is rarely the one that is checked."""
    verdicts = list(_COURSE_VERDICT.finditer(text))
    if len(verdicts) != 2:
        return text
    first, second = verdicts
    if f"{maze.rows}x{maze.cols}, seed {maze.seed}:" in text[: first.start()]:
        return text[first.start() : second.start()].rsplit("\n\n", 1)[0]
    if re.search("random|probability", text[: first.end()], re.IGNORECASE):
        return text[second.start() :]
    if later := re.search("(?im)^.*(?:random|probability)", text[first.end() : second.end()]):
        return text[: first.end() + later.start()]
    return text
