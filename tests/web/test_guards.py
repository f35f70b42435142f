"""One click plays one action, whatever the pointer, the keyboard, another tab or the network does."""

import pytest
from support.browser import (
    PHONE,
    button,
    changing,
    click,
    click_floor,
    count_actions,
    expect,
    from_menu,
    play,
    spot,
)

import zombicide as z

OFFLINE, SLOW = "The server does not answer.", "Waiting for the server"


def is_over_a_choice(page, x, y):
    return page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('[data-action]') !== null", [x, y])


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])
def test_a_double_click_plays_one_action(open_tab, host, shop, device):
    server = host(shop)
    page = open_tab(server, stop_clock=True, **device)
    sent, (x, y) = count_actions(page), spot(button(page, "activate amy"))
    press = page.touchscreen.tap if device else page.mouse.click
    with changing(page):
        press(x, y)
    assert is_over_a_choice(page, x, y)
    page.clock.run_for(300)
    press(x + 2, y + 2)
    assert (sent(), server.game.revision) == (1, 1)

    page.clock.run_for(1000)
    with changing(page):
        page.mouse.down(click_count=2)  # as a system with a long double-click time reports it
        page.mouse.up(click_count=2)
        assert sent() == 1
        page.mouse.click(x, y)
    assert (sent(), server.game.revision) == (2, 2)


def test_a_double_click_on_all_choices_plays_nothing(open_tab, game):
    game.apply("activate <script>")
    page = open_tab(game, stop_clock=True)
    sent = count_actions(page)
    click_floor(page, "far")
    page.get_by_text("All choices").click()
    button(page, "pass").dispatch_event("click")  # as if it had come under the pointer
    assert sent() == 0


def test_a_click_just_after_another_tabs_move_is_not_played(open_tab, host, shop):
    server = host(shop)
    page, other = open_tab(server, stop_clock=True), open_tab(server)
    sent, (x, y) = count_actions(page), spot(button(page, "activate amy"))
    play(other, "activate ned")
    with changing(page):
        page.clock.run_for(400)
    assert is_over_a_choice(page, x, y)
    page.mouse.click(x, y)
    expect(page.locator("#notice")).to_contain_text("was not played")
    assert sent() == 0

    page.clock.run_for(1000)
    play(page, "noise")
    assert server.game.revision == 2


def test_a_click_on_an_old_picture_is_refused(open_tab, host, shop):
    shop.apply("activate amy")
    server = host(shop)
    page = open_tab(server, stop_clock=True)
    server.call("apply", game=server.table.game, seat=0, action="noise")
    play(page, "noise")  # still legal, but chosen before the page heard of the first
    expect(page.locator("#notice")).to_contain_text("was not played")
    assert server.game.view().zones["west"].noise_tokens == 1


def test_a_click_from_before_a_new_game_does_not_count(open_tab, host, shop):
    server = host(shop)
    page = open_tab(server, stop_clock=True)
    server.call("load", save=shop.dumps())  # at the same revision as the old one
    click(button(page, "activate amy"))
    expect(page.locator("#notice")).to_contain_text("was not played")
    assert server.game.revision == 0


def test_the_keyboard_keeps_its_place(open_tab, host, shop):
    server = host(shop)
    page = open_tab(server, stop_clock=True)
    sent = count_actions(page)
    with changing(page):
        button(page, "activate amy").press("Enter")
    expect(page.locator("#choices")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#choices button").first).to_be_focused()

    with changing(page):
        button(page, "noise").press("Enter")
    expect(button(page, "noise")).to_be_focused()
    page.keyboard.down("Enter")  # too soon after the first
    page.clock.run_for(1000)
    page.keyboard.down("Enter")  # the key repeats
    page.keyboard.up("Enter")
    assert sent() == 2
    with changing(page):
        page.keyboard.press("Enter")
    assert server.game.view().zones["west"].noise_tokens == 2


def test_a_lost_server_is_reported_once_and_only_until_it_is_back(open_tab, host, shop):
    server = host(shop)
    page = open_tab(server.address)
    server.stop()
    expect(page.get_by_text(OFFLINE)).to_be_visible()
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        click(button(page, "activate amy"))
    expect(page.locator("#choices")).to_have_attribute("aria-disabled", "false")
    expect(page.get_by_text(OFFLINE)).to_have_count(1)
    server.start()
    expect(page.get_by_text(OFFLINE)).to_have_count(0)
    play(page, "activate amy")


def test_a_slow_request_shows_and_takes_no_second_click(open_tab, shop):
    page = open_tab(shop, stop_clock=True)
    sent = count_actions(page)
    page.route("**/rpc", lambda route: None)
    with page.expect_request("**/rpc"):
        click(button(page, "activate amy"))
    page.clock.run_for(1000)
    expect(page.get_by_text(SLOW)).to_be_visible()
    page.mouse.click(*spot(button(page, "activate ned")))
    assert sent() == 1
    with changing(page):
        page.unroute("**/rpc")  # which lets it through
    expect(page.get_by_text(SLOW)).to_have_count(0)


def test_bots_whose_game_never_ends_leave_the_page_usable(open_tab, host, monkeypatch):
    monkeypatch.setattr("zombicide._session.table.MAX_BOT_MOVES", 20)
    calm = {"goals": [{"kind": "condition", "if": "living > 1"}], "start": "a", "board": {"grid": "a b"}}
    server = host(z.Game(z.Mission.from_dict(calm), survivors=["amy"]), bots=[0])
    page, before = open_tab(server), server.game.view().round
    with changing(page):
        click(page.get_by_text("Let the bots play on"))
    assert server.game.view().round > before
    from_menu(page, "New game")
    expect(page.locator("#setup")).to_be_visible()
