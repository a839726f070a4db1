"""Every phrase that the source marks with `say` has its German."""

import ast
import re
from dataclasses import replace

from pygments.lexers import JavascriptLexer
from pygments.token import String

from assets.languages import phrases
from tests.peers import ROOT
from tools.games import GAMES
from tools.scripted_show import ScriptedShow


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) | literals(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) else set()


def marked_in_python(source, function="say", argument=0):
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    return {
        phrase
        for call in calls
        if re.search(rf"\b{function}$", ast.unparse(call.func)) and len(call.args) > argument
        for phrase in literals(call.args[argument])
    }


def marked_in_javascript(source):
    """The strings that the first argument of a `say` can come to."""
    found, brackets, previous = set(), [None], ""
    for kind, token in JavascriptLexer().get_tokens(source):
        if kind in (String.Double, String.Single):
            if brackets[-1] == "say" and previous in ("(", "?", ":", "??", "||"):
                found.add(ast.literal_eval(token))
        elif kind in String:
            pass
        elif token in ("(", "[", "{"):
            brackets.append(previous)
        elif token in (")", "]", "}"):
            brackets.pop()
        elif token == ",":
            brackets[-1] = None
        previous = token.strip() or previous
    return found


def sources(pattern):
    return [path.read_text("utf-8") for path in ROOT.glob(pattern)]


def test_every_phrase_on_a_screen_has_its_german():
    marked = {phrase for source in sources("scenes/**/*.py") for phrase in marked_in_python(source)}
    assert len(marked) > 60
    assert marked - phrases("de").keys() == set()


def test_every_phrase_on_a_page_has_its_german():
    marked = {phrase for source in sources("assets/web/**/*.js") for phrase in marked_in_javascript(source)}
    assert len(marked) > 60
    assert marked - phrases("de").keys() == set()


def test_a_phrase_is_found_however_it_is_marked():
    python = 'self.say("A" if mode == "no" else "B " "C", name="no"); essay("no"); f"{say(\'D\')}"'
    script = 'say(mode === "no" ? "A" : "B C", { name: "no" }); // say("no")\n`(${say("D")}`; say(all["no"])'
    assert marked_in_python(python) == marked_in_javascript(script) == {"A", "B C", "D"}


def test_the_german_has_the_same_fields():
    for english, german in phrases("de").items():
        assert sorted(re.findall(r"{\w*}", english)) == sorted(re.findall(r"{\w*}", german)), english


def test_a_game_brings_phrases_of_its_own_and_cannot_reword_the_platforms(tmp_path):
    entries = {"{name} rings": "{name} läutet", "Back": "Retour", "Not done yet": ""}
    catalogue = "".join(f'msgid "{english}"\nmsgstr "{german}"\n\n' for english, german in entries.items())
    (tmp_path / "de.po").write_text(catalogue, encoding="utf-8-sig", newline="\r\n")
    say = ScriptedShow(None, "language=de", games=[replace(GAMES[0], words=tmp_path)]).stack.top.say
    assert [say(english, name="Resi") for english in entries] == ["Resi läutet", "Zurück", "Not done yet"]
