"""The messages that a phone may send to a card table. `docs/reference/protocol.md` describes them."""

from typing import Annotated, Literal

from pydantic import Field

from game.phones import Count, Message, Name, ShortText, one_of
from game.schafkopf.actions import ACTIONS
from game.schafkopf.options import Options

Place = Annotated[int, Field(ge=0, le=4, strict=True)]


class Simple(Message):
    type: Literal["tables", "statistics", "evenings", "leave", "start", "finish"]


class Create(Message):
    type: Literal["create"]
    name: Name
    private: bool = False
    offered: bool = False  # with the rules that a newcomer is offered


class Join(Message):
    type: Literal["join"]
    table: ShortText = ""
    invitation: ShortText = ""


class SetOptions(Message):
    type: Literal["options"]
    options: Options


class Swap(Message):
    type: Literal["swap"]
    places: tuple[Place, Place]


class AboutPlace(Message):
    type: Literal["first", "computer", "remove", "stand_in"]
    place: Place


class Act(Message):
    type: Literal["act"]
    step: Count
    action: Annotated[str, one_of(ACTIONS, "action")]


class Next(Message):
    type: Literal["next"]
    step: Count


class ToCoach(Message):
    type: Literal["hint", "review"]
    step: Count


class OpenEvening(Message):
    type: Literal["evening"]
    evening: ShortText = ""  # by default, the latest


MESSAGES = Simple, OpenEvening, Create, Join, SetOptions, Swap, AboutPlace, Act, Next, ToCoach
