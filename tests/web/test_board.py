"""What the page shows of the board game, and what a click on it does."""

import re

import pytest
from support.browser import (
    LAPTOP,
    button,
    changing,
    click,
    click_floor,
    door,
    expect,
    play,
    zone,
)

import zombicide as z


def test_a_mission_is_won_by_clicking_and_names_stay_text(open_tab, game):
    page = open_tab(game)
    play(page, "activate <script>")
    expect(page.locator("#question")).to_have_text("What does <script> do?")
    expect(page.locator("article.active")).to_contain_text("Rifle")

    click_floor(page, "far")
    expect(button(page, "pass")).to_have_count(0)
    expect(button(page, "shoot far rifle")).to_contain_text("Shoot at far with the Rifle")
    expect(button(page, "shoot far rifle").locator(".odds")).to_contain_text("67%")
    play(page, "shoot far rifle")
    expect(page.locator("#story")).to_contain_text("<script> attacks far with the Rifle")

    click_floor(page, "<i>")
    expect(zone(page, "<i>").locator("title").first).to_contain_text("<script>")
    click_floor(page, "<i>")
    expect(page.locator("#tip")).to_contain_text("<i>: <script>")
    expect(page.locator("body script, body img, body i")).to_have_count(0)
    play(page, "objective")
    expect(page.locator("#question")).to_have_text("The survivors win in round 1.")

    assert page.title() == "<script>window.broken = 1</script>"
    expect(page.locator("#briefing")).to_contain_text("<img src=x")
    expect(page.locator("article h2").first).to_have_text("<script>")
    assert page.evaluate("window.broken") is None


def test_the_missions_story_and_a_coming_bite_are_shown(open_tab, game):
    page = open_tab(game)
    expect(page.locator("#told")).to_be_hidden()
    expect(page.locator("#forecast")).to_be_hidden()
    play(page, "activate amy", "pickup water", "move home")
    expect(page.locator("article.active")).to_contain_text("Water")
    expect(page.locator("#told")).to_have_text("<i>Hush</i>")
    play(page, "pass", "move <i>", "move far")
    expect(page.locator("#forecast")).to_contain_text("1 bite in far: <script>")


def test_a_click_on_a_far_zone_walks_there_and_one_out_of_reach_says_why(open_tab, host, shop):
    shop.apply("activate ned")
    server = host(shop)
    page = open_tab(server, viewport={"width": 1600, "height": 900})
    lit = page.locator("#board .target").evaluate_all("all => all.map(zone => zone.dataset.zone)")
    assert set(lit) == {"mid", "east", "far", "shop"}
    click_floor(page, "end")
    expect(page.locator("#notice")).to_have_text(str(shop.why_not("move end")))
    expect(page.locator("#tip")).to_contain_text(f"Walker: {z.Words().explain('walker')}")
    with changing(page):
        click_floor(page, "east")
    assert server.game.view().survivors["ned"].zone == "east"
    expect(page.locator("#actions")).to_have_text("Ned has 1 action left. +1 free Search Action")


def test_a_walk_that_costs_extra_waits_for_its_button(open_tab, host, shop):
    shop.apply("activate ned")
    shop.edit({"kind": "place_zombies", "zone": "west", "walker": 1})
    server = host(shop)
    page = open_tab(server)
    click_floor(page, "east")
    with changing(page):
        click(page.get_by_role("button", name="Walk to east (3 actions)"))
    assert server.game.view().survivors["ned"].zone == "east"


def test_a_click_on_a_zombie_says_what_it_is_and_offers_the_walk(open_tab, host):
    server = host(z.Game("first_steps", seed=1))
    page = open_tab(server)
    click(zone(page, "s5"))  # Its middle, where the Walker stands.
    expect(page.locator("#tip")).to_contain_text(f"Walker: {z.Words().explain('walker')}")
    assert server.game.revision == 0
    with changing(page):
        click(page.get_by_role("button", name="Walk to s5"))
    expect(page.locator("#story")).to_contain_text("Amy moves to s5.")


def test_a_walk_that_would_end_the_round_waits_for_its_button(open_tab, host, shop):
    shop.apply_all(["activate amy", "pass"])
    server = host(shop)
    page = open_tab(server)
    click_floor(page, "far")
    expect(page.get_by_role("button", name="Walk to far (3 actions)")).to_be_visible()
    assert server.game.revision == shop.revision


def test_a_driver_who_clicks_too_far_is_told_about_the_drive(open_tab, convoy):
    page = open_tab(convoy, **LAPTOP)
    click_floor(page, "e3")
    expect(page.locator("#notice")).to_have_text(re.compile("^a car goes one zone at a time"))


def test_a_hit_too_weak_for_a_fatty_says_so(open_tab, shop):
    shop.edit(
        {"kind": "place_zombies", "zone": "mid", "fatty": 1}, {"kind": "remove_zombies", "zone": "mid", "walker": 2}
    )
    shop.apply("activate amy")
    page = open_tab(shop)
    play(page, *["shoot mid pistol"] * 3)
    expect(page.locator("#story")).to_contain_text("too weak to hurt the Fatty")


def test_a_tip_speaks_of_the_board_and_quotes_no_command(open_tab):
    page = open_tab(z.Game("first_steps", seed=1))
    play(page, "move s2", "move s3")
    expect(page.locator("#told")).to_contain_text("Open the shop.")
    assert not re.search(r"(?<![a-z])'[a-z]", page.inner_text("#told"))


def test_a_card_says_whose_survivor_it_is(open_tab, host):
    game = z.Game("downtown", players=2, seed=1)
    page = open_tab(host(game, bots=[1]))
    for name, card in game.view().survivors.items():
        expect(page.locator(f"[data-card={name}] h2 small")).to_have_text(["Player 0", "Player 1 (bot)"][card.player])


def test_a_door_opens_or_says_why_not(open_tab, host, shop):
    server = host(shop)
    page = open_tab(server)
    click(door(page, "west shop"))
    expect(page.locator("#notice")).to_have_text("Not now. Who goes next?")
    play(page, "activate amy")
    click(door(page, "west shop"))
    expect(page.locator("#notice")).to_have_text("Amy holds nothing that opens doors")
    play(page, "pass")
    click(door(page, "shop east"))  # It leads to the same room as the door at which Ned stands.
    expect(page.locator("#notice")).to_have_text("Ned is not at that door.")
    with changing(page):
        click(door(page, "west shop"))
    assert [each.open for each in server.game.view().doors] == [True, False]


@pytest.mark.parametrize("ned", ["#board [data-survivor=ned]", "[data-card=ned] h2"], ids=["figure", "card"])
def test_a_click_on_a_survivor_says_who_goes_next(open_tab, shop, ned):
    page = open_tab(shop)
    click(page.locator(ned))
    expect(page.locator("#question")).to_have_text("What does Ned do?")


def test_the_story_tells_a_pass(open_tab, shop):
    page = open_tab(shop)
    play(page, "activate amy", "pass")
    assert page.locator("#story li").all_inner_texts()[-2:] == ["Amy passes.", "It is Ned's turn."]


def test_the_special_rules_follow_the_briefing(open_tab):
    page = open_tab(z.Game("zombie_police", seed=1))
    page.get_by_text("Briefing and special rules").click()
    expect(page.get_by_text("a3 starts to spawn once the blue objective is taken.")).to_be_visible()
