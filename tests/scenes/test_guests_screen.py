import pytest

from game.commands import Typed
from scenes.kit.qr import qr_code, wifi_text
from scenes.menus import phones_panels
from scenes.menus.guests import SLOT
from tools.scripted_phones import ScriptedPhones
from tools.scripted_show import ScriptedShow


def party(game=None, *settings):
    phones = ScriptedPhones()
    show = ScriptedShow(game, *settings, web=phones)
    for name in ("Anna", "Ben"):
        phones.join(name)
    return show, phones


def type_in(show, words):
    show.wait(0.1)
    show.send(Typed(words))
    show.press("return")


def names(phones):
    return [guest.name for guest in phones.party.guests.values()]


def test_the_host_renames_and_removes_a_guest_and_closes_the_door_in_the_middle_of_a_match():
    show, phones = party("street-fire")
    show.press("return f4")
    assert (show.scene, phones.game) == ("guests", "street-fire")
    for name in ("BEN", "Anne"):
        show.click(SLOT.center)
        show.press("right return")
        type_in(show, name)
    assert names(phones) == ["Anne", "Ben"]
    show.press("return right right return")
    assert names(phones) == ["Ben"]
    show.press("right return")
    assert not phones.party.door_open
    show.press("f4")
    assert show.scene == "arena"


def test_a_pad_in_the_crowds_hands_cannot_remove_anyone():
    show, _ = party()
    show.press("f4 up")
    show.send(show.bindings.press_button("a", 3))
    show.wait(0.1)
    assert show.scene == "guests"


@pytest.mark.parametrize(
    ("settings", "keys", "codes"),
    [((), "", []), ((), "right right right return", ["console"]), (("rig.serial=loop://",), "", ["console"])],
)
def test_the_crowd_sees_the_consoles_code_only_when_there_is_a_use_for_it(monkeypatch, settings, keys, codes):
    drawn = []
    monkeypatch.setattr(phones_panels, "qr_code", lambda url, size: drawn.append(url) or qr_code(url, size))
    show, _ = party(None, *settings)
    show.open("Phones")
    show.press(keys)
    show.frame()
    assert [url.rsplit("/")[-1] for url in drawn] == codes


def test_a_notice_that_is_posted_again_shows_once():
    show, _ = party()
    show.press("f9 f9")
    assert len(show.show.notices.showing) == 1


def test_the_wifi_is_typed_in_once_and_saved():
    show, _ = party()
    show.open("Phones")
    show.press("right right return right return")
    type_in(show, "Zum Hirsch; Saal")
    type_in(show, "geheim:123")
    assert show.saved == {("web", "wifi_name"): "Zum Hirsch; Saal", ("web", "wifi_password"): "geheim:123"}
    assert wifi_text(*show.saved.values()) == r"WIFI:T:WPA;S:Zum Hirsch\; Saal;P:geheim\:123;;"


def test_guests_who_keep_coming_hold_off_the_idle_show():
    show, phones = party(None, "display.idle_seconds=10")
    for number in range(3):
        show.wait(8)
        phones.join(f"Guest {number}")
    assert show.scene == "launcher"
