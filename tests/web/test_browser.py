"""The example's page, in headless Chromium. A test that depends on the page's timers stops its clock."""

import contextlib
import shutil

import pytest

import zombicide as z

playwright = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright")
expect = playwright.expect
expect.set_options(timeout=30_000)

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="the browser tests need chromium on PATH")

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
OFFLINE, SLOW = "The server does not answer.", "Waiting for the server"
SHOP = """
name = "Shop"
goals = [{ kind = "take_objectives" }]
objectives = [{ zone = "shop" }]
doors = [{ between = ["west", "shop"] }, { between = ["shop", "east"] }]
zombies = [{ zone = "end", walker = 1 }]
survivors = [
  { name = "amy", zone = "west", hands = ["pistol"], skills = ["slippery"] },
  { name = "ned", zone = "west", hands = ["crowbar"] },
]
[board]
grid = '''
west mid  east far  end
shop shop shop shop shop
'''
rooms = ["shop"]
"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def open_tab(browser, host):
    """Opens a game's page, or an address. No script on it may fail."""
    errors = []
    with contextlib.ExitStack() as contexts:

        def open_tab(where, stop_clock=False, **device):
            # Without the content policy, so that the page's own care with names is what is tested.
            context = contexts.enter_context(browser.new_context(bypass_csp=True, **device))
            context.on("weberror", lambda error: errors.append(error.error))
            if stop_clock:
                context.clock.install(time=0)
                context.clock.pause_at(3600)
            page = context.new_page()
            page.goto(where if isinstance(where, str) else host(where).address)
            page.wait_for_selector("body[data-revision]")
            return page

        yield open_tab
    assert errors == []


@pytest.fixture
def shop():
    return z.Game(z.Mission.loads(SHOP), seed=1)


def button(page, notation):
    return page.locator(f'[data-action="{notation}"]')


def zone(page, name):
    return page.locator(f'[data-zone="{name}"]')


def door(page, between):
    return page.locator(f'[data-door="{between}"]').first


def click(target, **options):
    """Clicks as a player does who means it: the pointer comes from elsewhere, and the page is ready."""
    target.page.mouse.move(0, 0)
    target.page.wait_for_selector("#choices:not([aria-disabled=true])", state="attached")
    target.click(**options)


def click_floor(page, name):
    click(zone(page, name), position={"x": 12, "y": 12})


@contextlib.contextmanager
def changing(page):
    """Waits afterwards until the page shows another revision."""
    revision = page.get_attribute("body", "data-revision")
    yield
    page.wait_for_selector(f"body:not([data-revision='{revision}'])")


def play(page, *notations):
    for notation in notations:
        with changing(page):
            click(button(page, notation))


def spot(target):
    """A point near the left end, which does not depend on the length of a label."""
    box = target.bounding_box()
    return box["x"] + 20, box["y"] + box["height"] / 2


def record_posts(page):
    """Gives a function for the number of posts so far. They are counted in the page, as soon as they are made."""
    page.evaluate("""() => {
        const send = fetch;
        window.posts = 0;
        window.fetch = (path, options) => (posts += options.method === "POST", send(path, options));
    }""")
    return lambda: page.evaluate("posts")


def is_over_a_choice(page, x, y):
    return page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('[data-action]') !== null", [x, y])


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
    expect(page.locator("#undo")).to_be_disabled()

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
    click(page.get_by_text("Start again"))  # A game that is over is given up without a question.
    expect(page.locator("#question")).to_have_text("Who goes next?")


def test_two_tabs_share_a_game_and_either_can_undo(open_tab, address):
    one, other = open_tab(address), open_tab(address)
    play(one, "activate amy")
    expect(other.locator("#question")).to_have_text("What does Amy do?")
    click_floor(other, "home")
    expect(zone(one, "home").locator("title").first).to_contain_text("Amy")
    click(one.locator("#undo"))
    expect(zone(other, "west").locator("title").first).to_contain_text("Amy")


def test_the_missions_story_and_a_coming_bite_are_shown(open_tab, game):
    page = open_tab(game)
    expect(page.locator("#told")).to_be_hidden()
    expect(page.locator("#forecast")).to_be_hidden()
    play(page, "activate amy", "pickup water", "move home")
    expect(page.locator("article.active")).to_contain_text("Water")
    expect(page.locator("#told")).to_have_text("<i>Hush</i>")
    play(page, "pass", "move <i>", "move far")
    expect(page.locator("#forecast")).to_contain_text("1 bite in far: <script>")


def test_the_page_runs_under_its_content_policy(browser, address):
    with browser.new_context() as context:
        page, complaints = context.new_page(), []
        page.on("console", lambda message: complaints.append(message.text))
        assert "default-src 'self'" in page.goto(address).headers["content-security-policy"]
        expect(page.locator("[data-zone]")).to_have_count(4)
    assert complaints == []


# What the library offers a screen


def test_a_click_on_a_far_zone_walks_there_and_one_out_of_reach_says_why(open_tab, shop):
    shop.apply("activate ned")
    page = open_tab(shop, viewport={"width": 1600, "height": 900})
    lit = page.locator("#board .target").evaluate_all("all => all.map(zone => zone.dataset.zone)")
    assert set(lit) == {"mid", "east", "far", "shop"}
    click_floor(page, "end")
    expect(page.locator("#notice")).to_have_text(str(shop.why_not("move end")))
    expect(page.locator("#tip")).to_contain_text(f"Walker: {z.Words().explain('walker')}")
    with changing(page):
        click_floor(page, "east")
    assert shop.view().survivors["ned"].zone == "east"
    expect(page.locator("#actions")).to_have_text("Ned has 1 action left. +1 free Search Action")


def test_a_walk_that_costs_extra_waits_for_its_button(open_tab, shop):
    shop.apply("activate ned")
    shop.edit({"kind": "place_zombies", "zone": "west", "walker": 1})
    page = open_tab(shop)
    click_floor(page, "east")
    with changing(page):
        click(page.get_by_role("button", name="Walk to east (3 actions)"))
    assert shop.view().survivors["ned"].zone == "east"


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
    assert shop.revision == 0


def test_all_that_the_library_words_is_in_the_language(open_tab, host, game, french):
    page = open_tab(host(game, z.Words(french, game=game)).address)
    expect(page.locator("#question")).to_have_text("À qui le tour ?")
    expect(button(page, "activate amy")).to_have_text("À Amy")
    expect(page.locator("#goals")).to_contain_text("prendre tous les objectifs")
    expect(page.locator("#board")).to_contain_text("prendre tous les objectifs")
    click(page.get_by_role("button", name="Fusil"))
    expect(page.locator("#tip")).to_contain_text("C'est bruyant.")
    play(page, "activate amy")
    expect(page.locator("#story")).to_contain_text("C'est à Amy.")
    play(page, "noise", "noise")
    click_floor(page, "far")
    expect(page.locator("#notice")).to_have_text("far est trop loin")


# One click, one action


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])
def test_a_double_click_plays_one_action(open_tab, shop, device):
    page = open_tab(shop, stop_clock=True, **device)
    posts, (x, y) = record_posts(page), spot(button(page, "activate amy"))
    press = page.touchscreen.tap if device else page.mouse.click
    with changing(page):
        press(x, y)
    assert is_over_a_choice(page, x, y)
    page.clock.run_for(300)
    press(x + 2, y + 2)
    assert (posts(), shop.revision) == (1, 1)

    page.clock.run_for(1000)
    with changing(page):
        page.mouse.down(click_count=2)  # as a system with a long double-click time reports it
        page.mouse.up(click_count=2)
        assert posts() == 1
        page.mouse.click(x, y)
    assert (posts(), shop.revision) == (2, 2)


def test_a_double_click_on_all_choices_plays_nothing(open_tab, game):
    game.apply("activate <script>")
    page = open_tab(game, stop_clock=True)
    posts = record_posts(page)
    click_floor(page, "far")
    page.get_by_text("All choices").click()
    button(page, "pass").dispatch_event("click")  # as if it had come under the pointer
    assert posts() == 0


def test_a_click_just_after_another_tabs_move_is_not_played(open_tab, host, shop):
    address = host(shop).address
    page, other = open_tab(address, stop_clock=True), open_tab(address)
    posts, (x, y) = record_posts(page), spot(button(page, "activate amy"))
    play(other, "activate ned")
    with changing(page):
        page.clock.run_for(400)
    assert is_over_a_choice(page, x, y)
    page.mouse.click(x, y)
    expect(page.locator("#notice")).to_contain_text("was not played")
    assert posts() == 0

    page.clock.run_for(1000)
    play(page, "noise")
    assert shop.revision == 2


def test_a_click_on_an_old_picture_is_refused(open_tab, shop):
    shop.apply("activate amy")
    page = open_tab(shop, stop_clock=True)
    shop.apply("noise")
    play(page, "noise")  # still legal, but chosen before the page heard of the first
    expect(page.locator("#notice")).to_contain_text("was not played")
    assert shop.view().zones["west"].noise_tokens == 1


# A phone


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


def test_on_a_phone_the_goal_and_a_roll_are_beside_the_choices(open_tab, game):
    game.apply("activate <script>")
    page = open_tab(game, **PHONE)
    with changing(page):
        button(page, "shoot far rifle").tap()
    roll = next(event for event in game.events() if isinstance(event, z.events.DiceRolled))
    expect(page.locator("#result")).to_contain_text(str(roll))
    expect(page.locator("#goals")).to_have_text("Goal: take every objective (0/1)")
    for part in ["#goals", "#result", "#question", "#choices button"]:
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)


# The story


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


def test_the_story_tells_a_pass(open_tab, shop):
    page = open_tab(shop)
    play(page, "activate amy", "pass")
    assert page.locator("#story li").all_inner_texts()[-2:] == ["Amy passes.", "It is Ned's turn."]


# The connection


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
    page, waiting = open_tab(shop, stop_clock=True), []
    posts = record_posts(page)
    page.route("**/game", lambda route: waiting.append(route))
    with page.expect_request("**/game"):
        click(button(page, "activate amy"))
    page.clock.run_for(1000)
    expect(page.get_by_text(SLOW)).to_be_visible()
    page.mouse.click(*spot(button(page, "activate ned")))
    assert posts() == 1
    with changing(page):
        waiting[0].continue_()
    expect(page.get_by_text(SLOW)).to_have_count(0)


# Doors, figures, the keyboard and a new start


def test_a_door_opens_or_says_why_not(open_tab, shop):
    page = open_tab(shop)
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
    assert [each.open for each in shop.view().doors] == [True, False]


@pytest.mark.parametrize("ned", ["#board [data-survivor=ned]", "[data-card=ned] h2"], ids=["figure", "card"])
def test_a_click_on_a_survivor_says_who_goes_next(open_tab, shop, ned):
    page = open_tab(shop)
    click(page.locator(ned))
    expect(page.locator("#question")).to_have_text("What does Ned do?")


def test_the_keyboard_keeps_its_place(open_tab, shop):
    page = open_tab(shop, stop_clock=True)
    posts = record_posts(page)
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
    assert posts() == 2
    with changing(page):
        page.keyboard.press("Enter")
    assert shop.view().zones["west"].noise_tokens == 2


def test_starting_again_asks_first_and_an_old_tabs_click_does_not_count(open_tab, address):
    page, old = open_tab(address), open_tab(address, stop_clock=True)
    posts = record_posts(page)
    play(page, "activate amy")
    page.once("dialog", lambda dialog: dialog.dismiss())
    click(page.get_by_text("Start again"))
    assert posts() == 1
    page.once("dialog", lambda dialog: dialog.accept())
    with changing(page):
        click(page.get_by_text("Start again"))
    expect(page.locator("#story")).not_to_contain_text("Amy's turn")

    click(button(old, "activate amy"))  # at revision 0, as the new game is
    expect(old.locator("#notice")).to_contain_text("was not played")
    expect(old.locator("#question")).to_have_text("Who goes next?")
