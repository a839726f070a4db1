"""A cue map: which events make which OSC messages. `docs/reference/osc.md` describes its entries."""

import operator
import re
from collections.abc import Iterator, Mapping
from dataclasses import fields
from string import Formatter
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, StrictFloat, StrictInt, StrictStr

from game.errors import did_you_mean
from game.events import Event
from game.phrases import Phrase
from game.settings_table import ListedTable, plain_word

MOST_CUES, MOST_ARGUMENTS = 500, 16
_COMPARISON = re.compile(r"(<=|>=|<|>) *(-?[0-9]+(?:\.[0-9]+)?)")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

Value = bool | int | float | str
_Value = (
    StrictBool
    | Annotated[StrictInt, Field(ge=-(2**31), lt=2**31)]
    | Annotated[StrictFloat, Field(ge=-1e30, le=1e30)]
    | Annotated[StrictStr, Field(max_length=200, pattern=r"^[^\x00]*$")]
)


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


_Values = Annotated[tuple[_Value, ...], Field(max_length=MOST_ARGUMENTS), BeforeValidator(_listed)]


def fields_named_in(template: str) -> set[str]:
    """Raises ValueError unless each brace holds just a name."""
    try:
        parts = [part for part in Formatter().parse(template) if part[1] is not None]
    except ValueError:
        parts = [("", "", "", "")]
    if any(not str(name).isidentifier() or form or conversion for _, name, form, conversion in parts):
        raise ValueError(
            Phrase("must have only a field's name in braces, such as {example}", example="{who}")
        )
    return {str(name) for _, name, _, _ in parts}


def _with_plain_fields(value: Value) -> Value:
    if isinstance(value, str):
        fields_named_in(value)
    return value


class Cue(ListedTable):
    event: Annotated[str, Field(max_length=60), BeforeValidator(plain_word)]
    where: dict[str, _Values] = Field(default_factory=dict, max_length=8)
    address: Annotated[
        str, Field(max_length=200), AfterValidator(str.strip), AfterValidator(_with_plain_fields)
    ]
    arguments: Annotated[_Values, AfterValidator(lambda values: tuple(map(_with_plain_fields, values)))] = ()
    release: bool = False  # a 0 follows, as when a button is let go

    def matches(self, event: Event) -> bool:
        details = event.details()
        return event.kind == self.event and all(
            name in details and any(_is(details[name], each) for each in wanted)
            for name, wanted in self.where.items()
        )

    @property
    def fields(self) -> set[str]:
        """Those of the event that it uses."""
        templates = (each for each in (self.address, *self.arguments) if isinstance(each, str))
        return set(self.where).union(*map(fields_named_in, templates))

    @property
    def problem(self) -> str | None:
        """Known only once the games are loaded."""
        known = known_events()
        if self.event not in known:
            return Phrase(
                "there is no event {event!r}.{guess}", event=self.event, guess=did_you_mean(self.event, known)
            )
        if unknown := self.fields - known[self.event]:
            return Phrase(
                "{event} has no field {field!r}. It has: {known}.",
                event=self.event,
                field=min(unknown),
                known=", ".join(sorted(known[self.event])) or "-",
            )
        return None


def _is(value: object, wanted: Value) -> bool:
    if isinstance(value, int | float) and not isinstance(value, bool):
        if found := _COMPARISON.fullmatch(str(wanted).strip()):
            return bool(_COMPARE[found[1]](value, float(found[2])))
        return value == wanted or str(value) == wanted
    return plain_word(str(value)) == plain_word(str(wanted))


def known_events() -> dict[str, set[str]]:
    """The fields of each kind."""

    def family(kind: type[Event]) -> Iterator[type[Event]]:
        for child in kind.__subclasses__():
            yield from (child, *family(child))

    known: dict[str, set[str]] = {}
    for each in family(Event):
        known.setdefault(each.kind, set()).update(field.name for field in fields(each))
    return known


class NumberedCue(NamedTuple):
    """A moment of a game that the presets for cue lists fire by its number."""

    number: int
    event: str
    where: Mapping[str, Value] = {}


RIG_CUES = NumberedCue(20, "rig_armed"), NumberedCue(21, "rig_stopped")
