import ast
import re

from assets import languages
from assets.languages import phrases
from game.schafkopf.advice import Reason
from game.schafkopf.cards import Deck, card_name
from game.schafkopf.rules import Rule
from scenes.schafkopf.guide import PAGES
from scenes.schafkopf.house_rules import DIALS
from scenes.schafkopf.prompter import QUESTIONS
from tests.peers import ROOT
from tools.moments import MOMENTS
from tools.moments.moment import Moment

SAME_IN_GERMAN = {
    *[
        "Sauspiel",
        "Bettel",
        "Farbgeier",
        "Farbwenz",
        "Geier",
        "Wenz",
        "Solo",
        "Tout",
        "Sie",
        "Ramsch",
        "Stock",
        "Durchmarsch",
        "Jungfrau",
    ],
    *[
        "Schafkopf",
        "Legen",
        "Legen!",
        "Kontra!",
        "Retour!",
        "Schneider",
        "Schwarz",
        "Laufende",
        "Computer",
        "Partner",
        "Standard",
        "Pause",
    ],
    *("Schneider, Schwarz", "{name}: {call}?", "Sau: 11", "Ober: 3", "Unter: 2"),
}


def literals_said():
    for path in [*(ROOT / "scenes" / "schafkopf").glob("*.py"), ROOT / "scenes" / "menus" / "controls.py"]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("say") and node.args:
                words = node.args[0]
                options = (words.body, words.orelse) if isinstance(words, ast.IfExp) else (words,)
                yield from (each.value for each in options if isinstance(each, ast.Constant))


def test_every_phrase_has_its_german(monkeypatch):
    asked = set()

    class Noting(dict):
        def get(self, english, default):
            asked.add(english)
            return default

    monkeypatch.setattr(languages, "phrases", lambda *_: Noting())
    for moment in MOMENTS.values():
        if moment.game == "schafkopf":
            show = Moment(moment.game, (*moment.settings, "schafkopf.language=de"), moment.reach).open()
            for keys in ("", "f1"):
                show.press(keys)
                show.frame()
    asked.update(literals_said(), Rule, Reason, QUESTIONS.values())
    asked.update(words for page in PAGES for words in (page.title, page.words, *dict(page.groups).values()))
    asked.update(words for dial in DIALS.values() for words in (dial.label, *dial.names))
    assert asked - SAME_IN_GERMAN - {*map(card_name, Deck.LONG.cards)} - phrases("de").keys() == set()


def test_the_german_has_the_same_fields():
    for english, german in phrases("de").items():
        assert sorted(re.findall(r"{\w*}", english)) == sorted(re.findall(r"{\w*}", german))


def test_the_phones_phrases_and_the_servers_refusals_have_their_german():
    asked = set()
    for path in (ROOT / "assets" / "web").rglob("*.js"):
        for call in re.findall(r"\bsay\(([^()]*)", path.read_text("utf-8")):
            asked.update(re.findall(r'(?:^|[?:] )"([^"]+)"', call))
    for name in (
        "game/schafkopf/room",
        "hardware/web/schafkopf/tables",
        "hardware/web/schafkopf/coach",
        "hardware/web/auth",
        "scenes/schafkopf/phones",
    ):
        asked.update(
            re.findall(r'RefusedError\(\s*"\w+",\s*"([^"]+)"', (ROOT / f"{name}.py").read_text("utf-8"))
        )
    assert len(asked) > 70
    assert asked - SAME_IN_GERMAN - phrases("de").keys() == set()
