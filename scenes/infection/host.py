"""For programs that import the hosts from here."""

from game.infection.host import Host, PlaygroundHost

__all__ = ["Host", "PlaygroundHost"]
