"""A phone's messages about real cards, each answered with a `Club`. See `docs/reference/protocol.md`."""

from typing import Literal

from pydantic import Field

from game.phones import Count, Message, Name
from game.schafkopf.options import Options
from game.schafkopf.real_cards.tally import Tally


class ClubMessage(Message):
    evening: Count = 0  # the one that the phone has open
    seen: Count = 0  # the digest of the last answer, which is not sent again
    standings: bool = False  # whether it shows the whole ranking


class Look(ClubMessage):
    type: Literal["club"]


class BeginEvening(ClubMessage):
    type: Literal["club_begin"]
    names: tuple[Name, ...] = Field(min_length=4, max_length=5)
    options: Options | None = None


class SetRules(ClubMessage):
    type: Literal["club_options"]
    options: Options


class SetEnded(ClubMessage):
    type: Literal["club_end"]
    ended: bool = True


class Write(ClubMessage):
    """With no evening, it is for the sheet of the phone's table in that round."""

    type: Literal["club_write"]
    round: Count = 0
    number: Count
    old: Tally | None = None
    new: Tally | None = None


class Enter(ClubMessage):
    """With no number, the phone's owner enters the Preisschafkopf."""

    type: Literal["club_enter"]
    number: Count = 0


MESSAGES = Look, BeginEvening, SetRules, SetEnded, Write, Enter
