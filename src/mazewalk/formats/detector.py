"""The one place that tells a file's format. Each format offers its evidence, and this chooses."""

from collections.abc import Iterator

from mazewalk.formats.evidence import Offer, Sample, Strength
from mazewalk.formats.records import Found, Options
from mazewalk.formats.source import Source
from mazewalk.formats.table import FORMATS, Format, function_at, reader_of
from mazewalk.support.errors import MazeFormatError


def read_any(source: Source, options: Options) -> tuple[str, Found]:
    """Read a file in the format that has the strongest evidence, and name that format."""
    sample = Sample(source, options)
    offers = _strongest(sample)
    try:
        return _read_best(sample, offers)
    except MazeFormatError as error:
        if offers[0].format not in ("grid", "list", "tiles"):
            raise
        from mazewalk.formats.unread import explained

        raise explained(sample, error) from None


def read_as(format: str, source: Source, options: Options) -> Found:
    """Read a file in one format, which must have a use for each of the options."""
    reader = reader_of(format)
    for name in ("wall", "passable", "start_mark", "goal_mark", "page"):
        if getattr(options, name) is not None and name not in FORMATS[format].takes:
            raise source.error(f"--{name.replace('_', '-')} has no use in the {format} format")
    return reader(source, options)


def _strongest(sample: Sample) -> list[Offer]:
    offers = []
    for offer in _offers(sample):
        if offer.strength == Strength.SIGNATURE:
            return [offer]
        offers.append(offer)
    best = max(offer.strength for offer in offers)
    return [offer for offer in offers if offer.strength == best]


def _offers(sample: Sample) -> Iterator[Offer]:
    """Ask the formats that need only bytes first, as the others refuse a file that is no text."""
    yield from _asked(sample, [row for row in FORMATS.values() if row.known_by_bytes])
    from mazewalk.formats.unread import refuse_known_kinds

    refuse_known_kinds(sample)
    yield from _asked(sample, [row for row in FORMATS.values() if not row.known_by_bytes])


def _asked(sample: Sample, rows: list[Format]) -> Iterator[Offer]:
    for row in rows:
        worth_asking = not row.clues or any(clue in sample.text for clue in row.clues)
        if worth_asking and row.offer and (offer := function_at(row.offer)(sample)):
            yield offer


def _read_best(sample: Sample, offers: list[Offer]) -> tuple[str, Found]:
    """Let equally strong offers all read the file, and refuse it if they find different mazes."""
    readings, errors = {}, []
    for offer in offers:
        try:
            readings[offer] = read_as(offer.format, sample.source, sample.options)
        except MazeFormatError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    (offer, found), *others = readings.items()
    if any(other.layout != found.layout for _, other in others):
        choices = [f"--from {offer.format}, as it has {offer.evidence}" for offer in readings]
        raise sample.source.error(f"this reads as different mazes; give {', or '.join(choices)}")
    return offer.format, found
