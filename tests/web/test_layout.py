"""What is in view, on a phone and on a laptop."""

import re

from support.browser import (
    LAPTOP,
    PHONE,
    button,
    changing,
    expect,
    play,
    spot,
    zone,
)

import zombicide as z
from zombicide import eaten


def test_on_a_phone_the_board_is_readable_and_scrolls_and_zooms(open_tab):
    game = z.Game("downtown", seed=1)
    game.edit({"kind": "place_zombies", "zone": "c3", "walker": 12})
    page = open_tab(game, **PHONE)
    sizes = page.locator("#board text").evaluate_all(
        "all => all.map(text => [text.textContent, text.getBoundingClientRect().height])"
    )
    heights = [height for text, height in sizes if text in game.view().zones or "12" in text]
    assert len(heights) > len(game.view().zones)
    assert min(heights) >= 10
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [390, 720]

    expect(zone(page, "c3")).to_be_in_viewport(ratio=0.99)  # where the survivors are
    corner = page.locator("[data-zone]").first
    expect(corner).not_to_be_in_viewport()
    page.mouse.move(*spot(page.locator("#board")))
    page.mouse.wheel(-2000, -2000)
    expect(corner).to_be_in_viewport()

    width = corner.bounding_box()["width"]
    page.get_by_label("Zoom in").tap()
    assert corner.bounding_box()["width"] > 1.2 * width
    for _ in range(5):
        page.get_by_label("Zoom out").tap()
    expect(page.locator("#board > svg")).to_be_in_viewport(ratio=0.99)


def test_on_a_laptop_downtown_opens_with_its_spawn_zones_in_view(open_tab):
    game = z.Game("downtown", seed=1)
    page = open_tab(game, **LAPTOP)
    assert len(game.view().spawns) > 1
    for spawn in game.view().spawns:
        expect(zone(page, spawn.zone)).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_the_goal_and_a_roll_are_beside_the_choices(open_tab, game):
    game.apply("activate <script>")
    page = open_tab(game, **PHONE)
    events = game.apply("shoot far rifle")
    with changing(page):
        button(page, "shoot far rifle").tap()
    roll = next(event for event in events if isinstance(event, z.events.DiceRolled))
    expect(page.locator("#result")).to_contain_text(str(roll))
    expect(page.locator("#goals")).to_have_text("Goal: take every objective (0/1)")
    for part in ["#goals", "#result", "#question", "#choices button"]:
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_every_roll_and_wound_of_a_drive_is_in_view(open_tab, host, convoy):
    server = host(convoy)
    page = open_tab(server, **PHONE)
    play(page, "drive b3")
    kinds = ("dice_rolled", "survivor_wounded", "survivor_died")
    news = [str(event) for event in server.game.events(len(convoy.events())) if event.kind in kinds]
    assert len(news) > 3
    assert [line for line in page.locator("#result span").all_inner_texts() if line in news] == news
    for line in page.locator("#result span").all():
        expect(line).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_a_long_result_shows_a_death_and_says_what_it_leaves_out(open_tab, shop):
    shop.edit({"kind": "place_zombies", "zone": "mid", "walker": 6})
    shop.edit(*({"kind": "place_zombies", "zone": name, "runner": 1} for name in ["end", "shop"]))
    shop.apply_all(["activate amy", "move mid", "pass"])
    page = open_tab(shop, **PHONE)
    play(page, "pass")
    expect(page.locator("#result .harm").last).to_have_text(re.compile("Amy (dies|is killed)"))
    expect(page.locator("#result .harm").last).to_be_in_viewport(ratio=0.99)
    lines = page.locator("#result span")
    count, more = lines.count(), int(re.search(r"\d+", page.inner_text("#result button"))[0])
    page.tap("#result button")
    expect(lines).to_have_count(count + more)


def test_on_a_phone_later_turns_hide_neither_a_death_nor_the_choices(open_tab, host, shop):
    shop.edit({"kind": "remove_zombies", "zone": "end", "walker": 1})
    server = host(shop)
    page = open_tab(server, stop_clock=True, **PHONE)  # so that it hears of all this at once, as of a bot's turn
    trades = ["activate amy", "trade ned", "give pistol", "done", "trade ned", "take pistol", "done", "pass", "pass"]
    assert "result" in server.call("apply", game=1, seat=0, action=trades * 15)
    assert "result" in server.call("edit", game=1, effects=[{"kind": "wound", "survivor": "ned", "count": 2}])
    with changing(page):
        page.clock.run_for(400)
    expect(page.locator("#result .harm").last).to_have_text(re.compile("Ned (dies|is killed)"))
    for part in ["#result .harm", "#result button", "#choices button"]:
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)


def test_a_tap_explains_a_card_a_skill_and_the_attacks(open_tab, shop):
    page, words = open_tab(shop, **PHONE), z.Words()
    attacks = words.say(shop.attacks("amy")[0])
    for name, text in {
        "Pistol": words.explain("pistol"),
        "Slippery": words.explain("slippery"),
        "Attacks": attacks,
    }.items():
        page.locator("[data-card=amy]").get_by_role("button", name=name).tap()
        expect(page.locator("#tip p")).to_have_text(text)
        expect(page.locator("#tip p")).to_be_in_viewport(ratio=1)
    page.locator("#tip").tap()
    expect(page.locator("#tip")).to_be_hidden()
    expect(page.locator("#question")).to_have_text("Who goes next?")


def test_the_story_is_whole_and_its_newest_line_stays_in_view_when_the_choices_grow(open_tab, shop):
    shop.edit({"kind": "remove_zombies", "zone": "end", "walker": 1})
    for _ in range(60):
        shop.apply_all(["activate amy", "pass", "pass"])
    shop.edit(*({"kind": "place_zombies", "zone": name, "walker": 1} for name in ["west", "mid"]))
    page = open_tab(shop)
    lines, room = page.locator("#story li"), page.locator("#story").bounding_box()["height"]
    assert lines.count() > 300
    expect(lines.first).to_have_text(str(next(event for event in shop.events() if not event.minor)))
    play(page, "activate amy")
    assert page.locator("#story").bounding_box()["height"] < room
    expect(lines.last).to_have_text("It is Amy's turn.")
    expect(lines.last).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_the_hand_and_the_choices_are_in_view(open_tab, host):
    page = open_tab(host(eaten.Game(players=4, seed=3), bots=[1, 2, 3]), **PHONE)
    expect(page.locator("[data-place=hand]")).to_have_count(6)
    for part in page.locator("[data-place=horde], [data-place=hand] b, #choices button").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
