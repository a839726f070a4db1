from dataclasses import replace

import pygame

from game.commands import Release
from game.schafkopf import events
from game.schafkopf.actions import PlayCard
from game.schafkopf.thinking import PendingSearch, SearchService
from hardware.schafkopf.expert import InProcessSearch
from scenes.schafkopf import layout
from scenes.schafkopf.coach import NOTE
from tools.moments import MOMENTS
from tools.scripted_show import ScriptedShow


def test_a_hint_points_at_its_card_and_goes_with_the_turn():
    show = MOMENTS["hint"].open()
    scene = show.stack.top
    advised = scene.coach.advice.action
    assert PlayCard(scene.choices.card) == advised
    show.press("return")
    assert show.seen(events.CardPlayed)[-1].card == advised.card
    assert scene.coach.advice is None


def test_a_table_without_hints_gives_none():
    show = replace(MOMENTS["hint"], settings=["schafkopf.hints=false"]).open()
    show.click(layout.COACH.center)
    assert show.stack.top.coach.advice is None


def test_a_hint_hides_with_the_hand():
    show = MOMENTS["hot_seat"].open()
    show.services.parts.add(InProcessSearch())

    def note():
        return pygame.image.tobytes(show.frame().subsurface(NOTE.inflate(-700, -8)), "RGB")

    show.wait(2)
    before = note()
    show.press("lshift w")
    assert note() != before
    show.send(Release("lshift"))
    show.wait(2)
    assert note() == before


def test_the_review_judges_the_people_and_leaves_the_bill_as_it_was():
    show = MOMENTS["review"].open()
    review, table = show.stack.top.review, show.stack.showing[0].table
    assert review.progress == 1
    assert {choice.view.seat for choice in review.story.choices} == {table.seat_of(0)}
    show.press("right right return escape")
    assert (show.scene, bool(table.deal.bill)) == ("card_table", True)


def test_computers_move_at_the_same_ticks_whether_or_not_their_thinker_answers():
    class Silent(SearchService):
        def ask(self, problem, urgency=None):
            return PendingSearch(problem)

    def first_moves(thinkers):
        show = ScriptedShow("schafkopf", demo=True, parts=[thinkers])
        show.wait(12)
        return show.events

    assert first_moves(Silent()) == first_moves(SearchService())
    assert len(first_moves(Silent())) > 8
