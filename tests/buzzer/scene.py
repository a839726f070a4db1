"""Buzzer on the big screen."""

from game.commands import BACK, CONFIRM, Press, Remote
from game.errors import RefusedError
from game.events import Report
from game.phones import Phone, PhoneViews
from scenes.kit import fairground, paint, text
from scenes.kit.theme import CANVAS, TITLE
from scenes.scene import Scene
from tests.buzzer.rules import NAME, Buzz, BuzzerSettings, Round
from tests.buzzer.store import Scores


class BuzzerScene(Scene):
    name = game = NAME

    def __init__(self, services):
        super().__init__(services)
        self.is_open = False
        self.scores = services.parts[Scores].all()

    def handle(self, command):
        match command:
            case Remote("start"):
                self.is_open = True
            case Press() if command.means(CONFIRM):
                self.is_open = True
            case Press() if command.means(BACK):
                self.services.stack.close(self)
            case Phone(message=Buzz()) if self.is_open:
                self._win(command.name)
                self.services.web.answer(command)
            case Phone():
                self.services.web.answer(command, RefusedError("not_now", "Wait for the green light."))

    def _win(self, name):
        store = self.services.parts[Scores]
        store.add(name, self.services.settings.table(BuzzerSettings).points)
        self.is_open, self.scores = False, store.all()

    def tick(self):
        web, view = self.services.web, [{"type": "Scores", "scores": self.scores}]
        web.show_phones(PhoneViews(NAME, dict.fromkeys(web.online, view)))
        return Report(NAME, view=Round(self.is_open))

    def draw(self, canvas, alpha):
        fairground.draw_fairground(canvas, self.time(alpha))
        words = self.say("Buzz now!" if self.is_open else "Get ready")
        paint.place(canvas, text.sign(words, TITLE), CANVAS.center)
