"""The card game's table, and whose hand it shows."""

import re

from support.browser import (
    changing,
    click,
    expect,
    play,
)

import zombicide as z
from zombicide import eaten


def hand(page):
    return page.locator("[data-place=hand]").evaluate_all("all => all.map(card => card.dataset.name)")


def test_a_card_is_played_by_a_click_and_any_other_explains_itself(open_tab, host):
    game = eaten.Game(players=2, seed=3)
    while game.view().prompt.kind != "play":
        game.apply(game.legal_actions()[0])
    seat, server = game.view().prompt.player, host(game)
    page = open_tab(server.link(seat))
    card = page.locator("[data-place=supply]").first
    click(card)
    expect(page.locator("#tip")).to_contain_text(z.Words(game=game).explain(card.get_attribute("data-name")))
    card = page.locator("[data-place=hand].target").first
    game.apply(card.get_attribute("data-plays"))
    with changing(page):
        click(card)
    assert server.game.events() == game.events()
    assert hand(page) == list(game.view(seat).players[seat].hand)


def test_a_game_against_the_bot_is_played_to_its_end(open_tab, host):
    server = host(eaten.Game(players=2, seed=3, max_rounds=3), bots=[1])
    page = open_tab(server)
    while page.locator("#choices button").count():
        with changing(page):
            click(page.locator("#choices button").last)
    expect(page.locator("#question")).to_have_text(server.game.outcome.text)


def test_at_one_screen_a_hand_is_shown_only_when_its_owner_asks(open_tab, host):
    server = host(eaten.Game(players=2, seed=1))
    page = open_tab(server)
    for _ in range(2):
        seat = server.game.view().prompt.player
        expect(page.locator("#question")).to_have_text(f"Pass the screen to Player {seat}.")
        assert hand(page) == []
        assert not re.search(r"draws [A-Z]", page.inner_text("aside"))
        with changing(page, "seat"):
            click(page.get_by_text("show my hand"))
        assert hand(page) == list(server.game.view(seat).players[seat].hand)
        assert not re.search(f"Player {1 - seat} draws [A-Z]", page.inner_text("aside"))
        while server.game.view().prompt.player == seat:
            with changing(page):
                click(page.locator("#choices button").last)


def test_each_link_in_the_hosts_menu_shows_its_own_hand_alone(open_tab, host):
    server = host(eaten.Game(players=3, seed=1), bots=[2])
    game, menu = server.game, open_tab(server).locator("#links a")
    expect(menu).to_have_text(["Player 0", "Player 1", "A spectator"])
    for seat, link in zip([0, 1, None], menu.evaluate_all("all => all.map(link => link.href)"), strict=True):
        page = open_tab(link)
        assert hand(page) == ([] if seat is None else list(game.view(seat).players[seat].hand))
        assert bool(page.locator("#choices button").count()) == (seat == game.view().prompt.player)
        expect(page.locator("#links a")).to_have_count(0)


def test_at_the_hand_over_the_last_decision_can_be_taken_back_and_shows_no_hand(open_tab, host):
    game = eaten.Game(players=2, seed=1)
    page = open_tab(host(game))
    page.click("#undo")
    expect(page.locator("#notice")).to_have_text("there is nothing to undo")
    click(page.get_by_text("show my hand"))
    play(page, "done")
    expect(page.locator("#question")).to_have_text("Pass the screen to Player 0.")
    page.click("#undo")
    expect(page.locator("#question")).to_have_text("Pass the screen to Player 1.")
    assert hand(page) == []
    assert not re.search(r"draws [A-Z]", page.inner_text("aside"))


def test_a_save_with_real_cards_says_where_to_go_on(open_tab):
    page = open_tab(eaten.Game(players=2, chance="manual"))
    expect(page.locator("#actions")).to_contain_text("zombicide play")
