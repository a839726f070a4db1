"""Schafkopf, as the platform sees it."""

from functools import partial
from importlib.util import find_spec

from game.cues import NumberedCue
from game.phrases import Phrase
from game.schafkopf.hot_seat import KEYS
from game.schafkopf.options import SchafkopfTables
from game.schafkopf.real_cards.club import Club
from game.schafkopf.table import NAME
from game.schafkopf.thinking import WITHOUT_NUMBA, SearchService
from hardware.schafkopf.expert import has_numba
from hardware.schafkopf.pool import SearchPool
from hardware.store.schafkopf.club import SqlClubStore
from hardware.store.schafkopf.exports import RecordPrinter
from hardware.store.schafkopf.scores import SqlScoreStore
from hardware.web.schafkopf import WEB
from scenes.scene import Services
from scenes.schafkopf import launch
from scenes.schafkopf.covered_table import SchafkopfPhones
from scenes.schafkopf.deal_list import claim_log
from scenes.schafkopf.replay import DEALS
from scenes.schafkopf.wording import money, shown_headline
from tools.game_spec import Checks, Finding, GameSpec, OpenContext
from tools.schafkopf.command_line import add_commands
from tools.schafkopf.paperwork import LocalPaperwork


def _open(context: OpenContext) -> list[object]:
    if context.prints_result:
        context.outputs.append(RecordPrinter())
    search = [context.add_device(SearchPool(patient=context.fast))] if context.folder else []
    paperwork = [LocalPaperwork(context.folder)] if context.folder else []
    return [
        SqlScoreStore(context.database, context.folder),
        Club(SqlClubStore(context.database)),
        *search,
        *paperwork,
    ]


def _checks(*, lacks_numba: bool) -> Checks:
    fix = Phrase("It needs a system and a Python that numba is made for. See docs/reference/download.md.")
    ready = Finding(Phrase("The expert and the coach can search."))
    return {"Schafkopf": [Finding(WITHOUT_NUMBA, fix) if lacks_numba else ready]}


def _examine_in_show(services: Services) -> Checks:
    """Loading numba would stall the show, so a broken one is known only once the search has started."""
    return _checks(lacks_numba=services.parts[SearchService].lacks_numba or not find_spec("numba"))


SCHAFKOPF = GameSpec(
    name=NAME,
    title="Schafkopf",
    blurb=Phrase("The Bavarian card game, for up to five."),
    keys=(KEYS,),
    poster=launch.poster,
    prepare=launch.prepare,
    play=launch.play,
    demo=launch.demo,
    score=partial(money, signed=True),
    headline=shown_headline,
    replays=DEALS,
    claim_file=claim_log,
    settings=(SchafkopfTables,),
    open=_open,
    cues=(
        NumberedCue(11, "deal_started"),
        NumberedCue(12, "declared"),
        NumberedCue(13, "doubled"),
        NumberedCue(14, "deal_over"),
    ),
    web=WEB,
    phones=SchafkopfPhones,
    add_commands=add_commands,
    examine=lambda settings, seconds: _checks(lacks_numba=not has_numba()),
    examine_in_show=_examine_in_show,
)
