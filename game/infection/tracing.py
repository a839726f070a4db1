"""Who infected whom, how surely, and the reproduction number that follows."""

from collections import defaultdict
from typing import Literal, NamedTuple

from game.infection.round import Case, Round

LATE = 0.5  # seconds for which a report may have waited in the gateway


class Link(NamedTuple):
    certainty: Literal["zero", "reported", "inferred", "unknown"]
    suspects: tuple[Case, ...] = ()

    @property
    def source(self) -> Case | None:
        return self.suspects[0] if self.certainty in ("reported", "inferred") else None


class Reproduction(NamedTuple):
    number: float
    cases: int  # how many of the first cases it is the mean of
    estimated: bool

    def __str__(self) -> str:
        return f"{'≈ ' if self.estimated else ''}{self.number:.1f}"


def trace(round_: Round) -> dict[int, Link]:
    """By serial number. A link that nobody reported is inferred only when there was one suspect."""
    ill = {case.serial: case for case in round_.ill}
    links = {}
    for case in ill.values():
        if case.serial == round_.patient_zero:
            links[case.serial] = Link("zero")
        elif case.infector in ill:
            links[case.serial] = Link("reported", (ill[case.infector],))
        elif case.dosed:  # it fell silent at the start, and another was drawn: it may have been first
            links[case.serial] = Link("unknown")
        else:
            suspects = tuple(other for other in ill.values() if _could_infect(other, case))
            links[case.serial] = Link("inferred" if len(suspects) == 1 else "unknown", suspects)
    return _without_loops(links)


def _could_infect(other: Case, case: Case) -> bool:
    if other is case or other.infector == case.serial or other.infected is None or case.infected is None:
        return False
    return other.well_until - LATE <= case.infected and case.well_until - LATE <= (
        other.died or case.infected
    )


def _without_loops(links: dict[int, Link]) -> dict[int, Link]:
    """Breaks cycles, which arise when boards are reset, or when two are heard at the same moment."""
    for serial, link in links.items():
        seen, source = {serial}, link.source
        while source and source.serial not in seen:
            seen.add(source.serial)
            source = links[source.serial].source
        if source and source.serial == serial:
            links[serial] = Link("unknown", link.suspects)
    return links


def reproduction(round_: Round, links: dict[int, Link]) -> Reproduction:
    """The mean number infected by each of the first quarter of the cases, while most players are well.

    Over all cases the mean would always be just under 1. A case with several suspects is shared equally.
    """
    blame: defaultdict[int, float] = defaultdict(float)
    for link in links.values():
        for suspect in link.suspects:
            blame[suspect.serial] += 1 / len(link.suspects)
    first = round_.ill[: max(1, len(links) // 4)]
    estimated = any(link.certainty in ("inferred", "unknown") for link in links.values())
    return Reproduction(sum(blame[case.serial] for case in first) / len(first), len(first), estimated)
