"""The button that takes a decision back."""

from support.browser import changing, click, click_floor, expect, play, zone

import zombicide as z


def test_undo_says_why_it_is_refused(open_tab, game):
    game.apply("activate <script>")
    page = open_tab(game)
    play(page, "shoot far rifle")
    page.click("#undo")
    expect(page.locator("#notice")).to_contain_text("dice were rolled")
    assert "dice were rolled" in page.get_attribute("#undo", "title")


def test_each_quick_click_takes_back_one_decision(open_tab, host, shop):
    server = host(shop)
    page = open_tab(server)
    play(page, "activate amy", "noise", "noise")
    page.click("#undo", click_count=3)
    expect(page.locator("#question")).to_have_text("Who goes next?")
    assert server.game.events() == shop.events()
    expect(page.locator("#story")).not_to_contain_text("Amy")


def test_a_walk_is_taken_back_whole(open_tab, host, shop):
    shop.apply("activate ned")
    server = host(shop)
    page = open_tab(server)
    with changing(page):
        click_floor(page, "east")
    with changing(page):
        page.click("#undo")
    assert server.game.events() == shop.events()


def test_at_one_screen_the_last_players_decision_can_be_taken_back(open_tab):
    page = open_tab(z.Game("downtown", players=2, survivors=["amy", "doug"], seed=1))
    with changing(page, "seat"):
        play(page, "pass")
    page.click("#undo")
    expect(page.locator("#question")).to_have_text("Player 0: What does Amy do?")


def test_two_tabs_share_a_game_and_either_can_undo(open_tab, host, game):
    server = host(game)
    one, other = open_tab(server), open_tab(server)
    play(one, "activate amy")
    expect(other.locator("#question")).to_have_text("What does Amy do?")
    click_floor(other, "home")
    expect(zone(one, "home").locator("title").first).to_contain_text("Amy")
    click(one.locator("#undo"))
    expect(zone(other, "west").locator("title").first).to_contain_text("Amy")


def test_at_one_screen_a_refusal_blames_the_dice_and_not_the_seat(open_tab):
    game = z.Game("downtown", players=3, survivors=["amy", "doug", "ned"], seed=1)
    game.apply_all(["pass"] * 3)
    page = open_tab(game)
    page.click("#undo")
    expect(page.locator("#notice")).to_contain_text("dice were rolled")
