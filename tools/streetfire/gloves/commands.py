"""`funfair gloves classify`, `play` and `record`."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path

from assets.languages import say
from game.errors import SetupError, did_you_mean
from game.phrases import Phrase
from game.settings_table import plain_word
from game.streetfire.gestures.commands import Gestured, Performed
from game.streetfire.gestures.devices import GLOVES, GlovesSettings
from game.streetfire.gestures.recogniser import Recogniser
from game.streetfire.gestures.take import LABELS, NONE, Role, hands_of, role_of
from hardware.store.exports import write_new
from hardware.store.files import print_bytes
from hardware.streetfire.ins import ins_text, read_ins
from hardware.streetfire.model import SHIPPED, load_model
from hardware.streetfire.wearables import WearableDevices
from tools.streetfire.gloves.sender import Sender, cannot_send

POLL_SECONDS = 0.001
LEAD_IN, LONGEST_TAKE = 0.2, 60  # seconds


def classify(files: Sequence[str], role: Role, model: Path | None) -> int:
    """Reports a file that cannot be read, and goes on with the others."""
    recogniser, status = Recogniser(load_model(model or SHIPPED).weights), 0
    for name in files:
        try:
            move = recogniser.judge(read_ins(Path(name)), role).move
            print_bytes(os.fsencode(f"{name}\t{move}\n"))
        except SetupError as error:
            print(f"funfair: {say(str(error))}", file=sys.stderr)
            status = 2
    return status


def play(files: Sequence[str], wearer: str, settings: GlovesSettings, gap: float) -> None:
    takes = [read_ins(Path(name)) for name in files]
    for name, take in zip(files, takes, strict=True):
        if max(take.timing, default=0) > LONGEST_TAKE:
            raise SetupError(
                "{path} lasts over {most} seconds. Its TIME_PTS must be in seconds.",
                path=name,
                most=LONGEST_TAKE,
            )
    if not settings.listen:
        raise SetupError("Say where the game listens, as it was told: --set gloves.listen=127.0.0.1:3000")
    gloves = [glove for glove in GLOVES if glove.wearer == wearer]
    with closing(Sender(settings.listen, settings.heartbeat or settings.listen, gloves)) as sender:
        at = time.monotonic() + LEAD_IN
        for name, take in zip(files, takes, strict=True):
            at = sender.script.perform(wearer, take, at) + gap
            while sender.script:
                try:
                    sender.send(time.monotonic())
                except OSError as error:
                    raise cannot_send(settings.listen, error) from error
                time.sleep(POLL_SECONDS)
            print(name, flush=True)


def record(spelt: str, wearer: str | None, count: int, folder: Path, settings: GlovesSettings) -> None:
    if (move := str(plain_word(spelt))) not in LABELS:
        advice = did_you_mean(move, LABELS) or Phrase(" See docs/reference/gloves.md.")
        raise SetupError("There is no move {move!r}.{advice}", move=spelt, advice=advice)
    if not (settings.listen or settings.ports):
        raise SetupError("No gloves are set up. Set gloves.listen and gloves.heartbeat, or a glove's port.")
    wearer = wearer or ("ringmaster" if role_of(move) == "ringmaster" else "p1")
    saved, guess = 0, NONE
    with closing(WearableDevices(settings, time.monotonic)) as wearables:
        task = say(
            "Perform {move} {count} times in {wearer}'s gloves. Ctrl-C stops sooner.",
            move=move,
            count=count,
            wearer=wearer,
        )
        print(task, flush=True)
        while saved < count:
            time.sleep(5 * POLL_SECONDS)
            for command in wearables.poll():
                if isinstance(command, Gestured) and command.wearer == wearer:
                    guess = command.verdict.move
                elif isinstance(command, Performed) and command.wearer == wearer and saved < count:
                    if move != NONE and command.take.hands != hands_of(move):
                        print(_wrong_hands(move, command.take.hands), flush=True)
                        continue
                    saved += 1
                    path = folder / move / f"{datetime.now():%Y%m%d-%H%M%S}-{saved}.ins"
                    write_new(path, ins_text(command.take))
                    print(
                        say(
                            "{saved} of {count}: {path}, which the model takes for {guess}",
                            saved=saved,
                            count=count,
                            path=path,
                            guess=guess,
                        ),
                        flush=True,
                    )


def _wrong_hands(move: str, used: str) -> str:
    return say(
        "Not saved: that was {used}, and {move} is {hands}.", used=used, move=move, hands=hands_of(move)
    )
