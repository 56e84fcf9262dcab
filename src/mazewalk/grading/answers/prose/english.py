"""The English that may stand round an answer, and what it does to that answer.

A word that is in none of these lists could mean anything, so it keeps a route in the same sentence
from being judged. Adding a word to `NEUTRAL` therefore needs care: no sentence of neutral words may
deny a route. The lists of doubts only need to be good, as unknown words already count as doubts
wherever they stand in or after an answer.
"""

import re


def _words(text: str, others: frozenset[str] = frozenset()) -> frozenset[str]:
    """Add words, with their regular endings, to others. One that ends in `!` takes none."""
    forms = set(others)
    for word in text.split():
        if word.endswith("!") or len(word) < 3:
            forms.add(word.removesuffix("!"))
        else:
            stems = word.removesuffix("e"), word + word[-1], word.removesuffix("y") + "i"
            endings = (stem + ending for stem in stems for ending in ("ed", "ing", "es"))
            forms.update([word, f"{word}s", f"{word}ly", *endings])
    return frozenset(forms)


def _phrases(pattern: str) -> re.Pattern[str]:
    """Compile phrases that are set out over several lines, with `_` for white space."""
    return re.compile(re.sub(r"\s+", "", pattern).replace("_", r"\s+"), re.IGNORECASE)


# These begin a statement of the whole route.
HEADS = _words("path route solution answer")
LIST_HEADS = _words(
    """moves! direction steps! sequence action coordinate cells! output result summary""",
)
ALTERNATIVES = _words("or either alternative equivalent")
CONTRASTS = _words("but however")
# These take back what came before the route that they introduce.
REVISIONS = _words("actual instead correction", CONTRASTS)
TURNS = ALTERNATIVES | REVISIONS

# These tie steps to one another, and leave each of them one cell long.
MOTIONS = _words(
    """go goes! going! went! move step walk head proceed travel take took! then next finally
    first second third fourth last! after that! afterwards subsequently now followed! reach
    arrive land get enter bring lead taken!""",
)
END_WORDS = _words("start begin entrance source goal exit end! finish destination target")
PLACES = _words("cell square tile position point node location coordinate")
LINKS = _words(
    """a an the and to into onto from at in of by for with via we you i us it is are be will
    should can must just simply please let's follow note means! i'll we'll more total so which
    our my your current""",
    END_WORDS | PLACES,
)
PLAIN = MOTIONS | LINKS | HEADS | LIST_HEADS
CONTINUATIONS = _words("then next after afterwards finally also more continue last!")
# With one of these, a move may be meant to go on for several cells.
EXTENTS = _words(
    """along across until till all way keep continue row column col floor edge side border corner
    corridor top bottom straight each every both respectively through toward past around
    round!""",
)
COURTESIES = _words(
    """sure! certainly! okay ok yes great good nice perfect hello hi hey dear thank thanks cheers
    goodbye bye regards best kind happy glad hope help helpful useful enjoy luck welcome feel
    free ask done success successful congratulations hooray voila there! here questions!""",
)
NEUTRAL = _words(
    """about above according agent algorithm allow also analyse analysis analyze ans approach
    array as assignment assistant astar asterisk available backtracking! based been being believe
    below between bfs board breadth calculate call class clear code complete compute conclude
    conclusion confident confirm connect consist contain correct cost count course cover denote
    depth describe detail determine dfs diagram dijkstra dijkstra's! direct display distance do
    does doing! easy efficient eight ending! ends! escape exact exercise exist explain
    explanation explore express fastest fewest figure final find five form found! four full give
    given! got! graph grid has have having hence here's homework how i'd i'll i'm i've id include
    index indicate it's its itself java json know lab label layout least legal legend length
    letter like line list load locate long look made! make map mark marker matrix maze me mean
    method minimal minimum mouse name navigate notation number obtain on one open optimal order
    our pair passable passes! passing! plaintext player possible present print process produce
    program provide python quickest ran! reachable read recursive represent require response
    return robot run search shortest show shown! simple single six solvable solve solver some
    stack star stay student submission symbol table term text that's them there's therefore these
    they thing this those three thus time together trace traversable traversal traverse true two
    unique use valid value verification verified! visit visual visualization we'll we're we've
    what when where whole within work write written! you'll you're zero""",
    HEADS | LIST_HEADS | ALTERNATIVES | MOTIONS | LINKS | EXTENTS | COURTESIES,
)

# These may introduce an answer, but in it or after it they may well be taking it back.
OPENERS = _words(
    """let need would was were original empty think see file format input problem task check test
    verify examine"""
)
# These describe a maze as well as they describe a route that fails.
TERRAIN = _words(
    """wall block obstacle dead barrier closed! enclose surround isolate trap seal separate cut
    off disconnect stuck! bound bounds! blockage prevent""",
)
NEGATIONS = _words(
    """no not never none nothing nowhere neither nor cannot can't couldn't doesn't don't didn't
    isn't aren't wasn't won't wouldn't without only hit bump crash collide""",
)
# What one also says to give the reason why there is no path.
REASONS = _words(
    """because since due any anywhere other remain adjacent neighbor neighbour neighboring region
    area part section rest entire gap opening! passage leave further exhaust option access
    accessible diagonal therefore unfortunately regardless limit exhaustive was were out! again
    definitely""",
)
MAZE_WORDS = _words("maze grid row column search bfs dfs neighbor neighbour", END_WORDS | PLACES)
# With steps in the same sentence, these reject those steps.
REJECTIONS = _words(
    """wrong incorrect invalid illegal bad fail failure try attempt mistake error backtrack stop
    impossible tempting! avoid except reject""",
    NEGATIONS | TERRAIN,
)
# These put the whole answer in doubt, or show that the text is no answer.
DOUBTS = _words(
    """wrong incorrect invalid illegal bad fail failure mistake error oops whoops nope wait hmm
    sorry apologize apologies unfortunately actually but however although though yet instead
    scratch ignore disregard forget retract kidding joke lie false fake bogus nonsense rubbish
    garbage broken bug buggy flaw faulty maybe perhaps might may could probably possibly guess
    unsure uncertain doubt seem suppose hypothetical imagine pretend if whether unless example
    sample template placeholder dummy random todo fixme tbd unable incomplete unfinished partial
    gave! timeout timed! exception traceback reverse backwards opposite previous old initial
    earlier different otherwise else claim respond reply skip abort withdraw rather such! meant!
    disagree reconsider unimplemented implement ? ... mistaken!""",
)

_PATH = r"(?:path|route|solution|way)s?"
_ADJECTIVE = r"""(?:(?:traversing|valid|such|possible|legal|open|clear|viable|feasible|complete
    |continuous|available|connecting|existing|unblocked)_){0,2}"""
# An end point's cell, corner or letter has been replaced by `startcell` or `goalcell`.
_PLACE = r"(?:_(?:cell|point|position|corner))?"
_START = rf"(?:the_)?(?:start(?:ing|cell)?|entrance|source){_PLACE}(?:(?:_at)?_startcell)?"
_GOAL = (
    rf"(?:the_)?(?:goal(?:cell)?|exit|end|target|destination|finish){_PLACE}(?:(?:_at)?_goalcell)?"
)
_MAZE = r"(?:(?:the|this|that)_(?:given_)?(?:maze|grid|puzzle|one)|maze|it|this)"
_IS_NOT = r"(?:is_not|isn't)"
_CANNOT = r"(?:cannot|can't|can_not)"
_DENIAL = rf"""(?:
    (?:there(?:_is|'s|_are|_exists?|_can_be)_(?:(?:definitely|simply|clearly|indeed)_)?
        |{_MAZE}_(?:has|contains)_)?no[\s-]*{_ADJECTIVE}{_PATH}
        (?:(?<!way)|(?=_))
    |(?:there_{_IS_NOT}|there_(?:does_not|doesn't)_exist|{_MAZE}_(?:does_not|doesn't)_have)
        _(?:a|any)_{_ADJECTIVE}{_PATH}
    |(?:an?_|the_)?{_ADJECTIVE}{_PATH}_
        (?:(?:was_|is_)?not_(?:found|possible)|(?:does_not|doesn't)_exist|is_impossible)
    |(?:(?:has\s*)?{_PATH}(?:\s*(?:found|exists))?|solvable|solved|reachable)\s*[:=?]\s*
        (?:none|null|false|no)
    |(?:{_MAZE}(?:_is|'s)_)?(?:unsolvable|insoluble|impossible|not_solvable|not_possible|unreachable)
        (?:_maze)?
    |{_MAZE}_(?:isn't_(?:solvable|possible)|{_CANNOT}_be_(?:solved|done|completed))
    |{_GOAL}_(?:(?:is_)?unreachable|(?:{_IS_NOT}|not)_reachable|{_CANNOT}_be_reached)
    |{_START}_and_{_GOAL}_are_(?:not_|dis)connected
    |(?:(?:you|we|one)_)?{_CANNOT}_(?:reach|get_to)_{_GOAL}
)"""
# What may follow a denial and leave it about the whole maze.
_SCOPE = rf"""(?:_(?:
    exists?|found|possible|available|is|was|can|could|be|at_all|out|through|that|which|leads?
    |connect(?:s|ing)?(?:_{_START})?|(?:in|for|of|through|to|to_solve)_{_MAZE}|to_get|to_go
    |from_{_START}|(?:to|to_reach|reaches|and)_{_GOAL}|between_{_START}_and_{_GOAL}
)){{0,12}}"""
# Its phrases overlap, so trying all ways to match any number of them would never end.
_LEAD = r"""(?:(?:
    that|so|thus|hence|therefore|unfortunately|sadly|consequently|no(?=,)|sorry(?=,_(?:there|the|this))
    |in_conclusion|as_a_result|this_means(?:_that)?
    |(?:i|we|bfs|dfs|the_search)_(?:can_|have_)?
        (?:concluded?|think|believe|verified|confirm(?:s|ed)|determined|shows)(?:_that)?
    |conclusion|result|output|verdict|status|solution|bfs|dfs
)[\s,:]+){0,4}"""
NO_PATH = _phrases(rf"{_LEAD}{_DENIAL}{_SCOPE}|none|null|false|nil")
NO_PATH_HINT = _phrases(r"no|n't|un[sr]|impos|insol|null|false|nil")  # Saves trying the above.
# Anything like it, which is not harmless even where it is not understood.
LIKE_NO_PATH = _phrases(
    rf"""\b(?:no[\s-]*(?:\w+_){{0,2}}?{_PATH}|unsolv|insolub|impossib|unreach|not_(?:solv|possib|reach)
    |{_CANNOT}_(?:be_)?(?:solv|reach))"""
)
HAS_PATH = _phrases(
    rf"""\b(?:solvable|solved|true|yes|success\w*|(?:is|has|have|found|exists)_(?:an?|the|one)_
    (?:\w+_)?{_PATH}|{_PATH}_(?:exists|found|is|was))\b"""
)
EXCUSE = _phrases(
    r"""\b(?:out_of_(?:time|memory)|g[ia]ve_up|crash|usage|file|missing|provided|give_me|please_help
    |(?:i|my_\w+)_(?:\w+n't|cannot|have_no|(?:\w+_)?not\b))"""
)
# Where a clause begins that gives the reason for the one before, or follows from it.
REASON_BEGINS = _phrases(r",?_(?:because|since|as|due_to)_|\s*[:;(—–]\s*|_-_|,_")
CLAUSE_BEGINS = _phrases(
    r"""[,;]_(?=(?:and_)?(?:so|therefore|thus|hence|but|however|instead|actually
    |(?:the|a|my)_(?:\w+_){0,2}(?:path|route|solution)_(?:is|would_be))\b)|_(?=but\b)"""
)
# A reason that comes first. Other openings, such as `Going down,`, may narrow what follows them.
OPENING_REASON = _phrases(
    r"^((?:since|because|as|after|given|having)\b.*),_(?=there_is_no|no_\w+|the_maze)"
)

# Words for directions that mean something else.
IDIOMS = _phrases(
    r"""\b(?:
    (?<=(?-i:[A-Z]{2})\s)is_right|(?:top|bottom|upper|lower)[\s-](?:left|right)|(?:north|south)[\s-]?(?:east|west)(?=_corner)
    |(?<=the\s)(?:left|right|north|south|east|west)(?:-hand)?
        (?=_(?:path|route|answer|way|solution|moves|column|side|edge|border))
    |(?:came?|comes?|end|ends|ended|set|sum)_up|up_with|all_right|(?:that|this|it)(?:_is|'s)_right
    |(?:write|wrote|written|break|breaking|narrow)(?:_(?:it|this))?_down
    |from_S_to_[EGF]|[ie]\.[eg]\.|n\s?[x×]\s?n|x,?\s?y
    )(?!\w)"""
)
INTERJECTION = _phrases(r"^right(?=[,.!]_(?:so|the|let|here|i)\b)")
# Neutral words in phrases that do cast doubt.
RETREATS = _phrases(
    r"""\b(?:(?:to|a|a_\w+)_(?:the_)?start\b(?!_(?:at|from))|from_(?:the_)?(?:goal|exit|end)\b
    |first_(?:answer|path|route|solution)|so_on|(?:will|\w+'ll)_(?:find|look|search)|search_continues
    |^is\b)"""
)
NO_WALL = _phrases(r"\b(?:no|not|\w+n't)_(?:an?_)?(?:wall|block|obstacle)")
# Doubtful words in phrases that cast no doubt.
_WALLS = r"""(?:(?:all|any|the|a|every|of|central|middle|center|centre)_){0,3}
    (?:wall|obstacle|blocked_cell|dead[\s-]end)s?"""
REASSURANCES = _phrases(
    rf"""\b(?:
    (?:avoid(?:s|ing)?|around|bypass(?:es|ing)?|clear_of|free_of)_{_WALLS}
    |(?:without|never|(?:does_not|doesn't|do_not|don't))_
        (?:hit|cross|touch|enter|(?:pass|go|run|walk)\w*_(?:through|into))\w*_{_WALLS}
    |(?:hits|crosses|touches|with)_no_(?:wall|obstacle)s?|no_walls?_(?:is|are)_(?:hit|crossed)
    |(?:there_is_)?no_(?:shorter|other|faster|better)_{_PATH}|the_only(?=_(?:\w+_)?{_PATH})
    |only(?=_(?:open|free|empty|\d))|\d'?s?\s*(?:is|are|as|for|=|means|represents?|marks?)\s*{_WALLS}
    |(?:let_me_know|feel_free_to_ask|just_ask)_if_you[\w\s',-]{{0,80}}|if_you(?:'d|_would)_like[\w\s',-]{{0,80}}
    |no_problem|of_course|process_finished_with_exit_code_0|build_successful.{{0,40}}\w|no_need_to_\w+
    |(?:nodes|cells|states)_(?:explored|visited|expanded)\W+\d+|(?:explored|visited)_\d+_\w+
    |(?<=way\s)out|would_be|was_(?:found|solved|reached)|(?:we|you)_need_to(?=_(?:go|move|get))|i_think(?!_again)|we_(?:can_)?see_that
    |new(?=_(?:position|cell))|let_me_(?:know|verify|explain)|[\w/-]{{1,80}}\.(?:txt|java|py)
    )\b"""
)
