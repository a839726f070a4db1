"""One master with its radio, and in the playground the players who carry the boards."""

from game.events import Event
from game.infection import events
from game.infection.disease import InfectionSettings
from game.infection.master import Master, Phase
from game.infection.messages import Health
from game.infection.player import Player
from game.infection.playground import Playground
from game.infection.radio import Button, Radio
from game.infection.round import Round, write_up
from game.infection.steering import Steering
from scenes.scene import Venue


class Host:
    """For real boards."""

    def __init__(self, venue: Venue, radio: Radio, start_at: int) -> None:
        self.radio = radio
        self.master = Master(venue.settings.infection.disease, venue.random, start_at)
        self._venue = venue

    def step(self) -> list[Event]:
        news, sent = self.master.step(self.radio.hear(), linked=self.radio.trouble is None)
        self.radio.send(sent)
        for event in news:
            if isinstance(event, events.Paired):
                player = self.master.roster.players[event.serial]
                player.name = self._name_of(player)
        return news

    def rename(self, player: Player, name: str) -> None:
        player.name = name
        self._venue.round_book.name(player.serial, name)

    def next_round(self) -> None:
        self.master.next_round()

    def write_up(self, settings: InfectionSettings) -> Round:
        return write_up(self.master, settings.place.title())

    def _name_of(self, player: Player) -> str:
        return self._venue.round_book.name_of(player.serial)


class PlaygroundHost(Host):
    def __init__(self, venue: Venue, steering: Steering, start_at: int) -> None:
        count = venue.settings.infection.players
        self.room = venue.radios.room(count, venue.random)
        super().__init__(venue, self.room, start_at)
        self.steering = steering
        self.playground = Playground(count, venue.random)
        self._index = {board.serial: index for index, board in enumerate(self.room.boards)}

    def player(self, who: int) -> Player | None:
        return self.master.roster.players.get(self.room.boards[who].serial)

    def who(self, serial: int) -> int:
        return self._index[serial]

    def seat(self, who: int, *, person: bool) -> None:
        (self.steering.people.add if person else self.steering.people.discard)(who)
        if player := self.player(who):
            player.name = self._name_of(player)

    def press(self, who: int, button: Button) -> bool:
        """Returns whether the carrier dashed."""
        self.room.boards[who].press(button)
        return button == "a" and self.playground.dash(who)

    def step(self) -> list[Event]:
        if self.master.phase not in (Phase.PAIRING, Phase.OVER):
            self.playground.step(self.steering.ways)
            self.room.carry(self.playground.metres)
        news = super().step()
        for event in news:
            if isinstance(event, events.HealthChanged):
                self.playground.show(self.who(event.serial), Health(event.health).looks)
        return news

    def rename(self, player: Player, name: str) -> None:
        player.name = name

    def next_round(self) -> None:
        super().next_round()
        self.playground = Playground(len(self.room.boards), self._venue.random)

    def write_up(self, settings: InfectionSettings) -> Round:
        return write_up(self.master, f"Playground, {settings.place} rules")

    def _name_of(self, player: Player) -> str:
        who = self.who(player.serial)
        return f"Player {who + 1}" if who in self.steering.people else ""
