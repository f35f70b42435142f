"""The example's page, in headless Chromium."""

import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright")
expect = playwright.expect

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="the browser tests need chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def open_tab(browser, address):
    # Without the content policy, so that the page's own care with names is what is tested.
    context, errors = browser.new_context(bypass_csp=True), []
    context.on("weberror", lambda error: errors.append(error.error))

    def open_tab():
        page = context.new_page()
        page.goto(address)
        expect(page.locator("#question")).not_to_be_empty()
        return page

    yield open_tab
    context.close()
    assert errors == []


def button(page, notation):
    return page.locator(f'[data-action="{notation}"]')


def zone(page, name):
    return page.locator(f'[data-zone="{name}"]')


def test_a_mission_is_won_by_clicking_and_names_stay_text(open_tab):
    page = open_tab()
    button(page, "activate <script>").click()
    expect(page.locator("#question")).to_have_text("What does <script> do?")
    expect(page.locator("article.active")).to_contain_text("rifle")

    expect(page.locator("#forecast")).to_be_hidden()
    zone(page, "far").click()
    expect(page.locator("[data-action]")).to_have_count(1)
    expect(button(page, "shoot far rifle").locator(".odds")).to_contain_text("67%")
    button(page, "shoot far rifle").click()
    expect(page.locator("#story")).to_contain_text("<script> attacks far with the rifle")
    expect(page.locator("#undo")).to_be_disabled()

    zone(page, "<i>").click()
    expect(zone(page, "<i>").locator("title")).to_contain_text("<script>")
    button(page, "objective").click()
    expect(page.locator("#question")).to_have_text("The survivors win in round 1.")

    assert page.title() == "<script>window.broken = 1</script>"
    expect(page.locator("#briefing")).to_contain_text("<img src=x")
    expect(page.locator("article h2").first).to_have_text("<script>")
    expect(page.locator("body script, body img, body i")).to_have_count(0)
    assert page.evaluate("window.broken") is None


def test_two_tabs_share_a_game_and_either_can_undo(open_tab):
    one, other = open_tab(), open_tab()
    button(one, "activate amy").click()
    expect(other.locator("#question")).to_have_text("What does Amy do?")
    zone(other, "home").click()
    expect(zone(one, "home").locator("title")).to_contain_text("Amy")
    one.locator("#undo").click()
    expect(zone(other, "west").locator("title")).to_contain_text("Amy")


def test_a_card_is_carried_and_the_missions_story_is_shown(open_tab):
    page = open_tab()
    expect(page.locator("#told")).to_be_hidden()
    button(page, "activate amy").click()
    expect(zone(page, "west").locator("title")).to_contain_text("water")
    button(page, "pickup water").click()
    expect(page.locator("article.active")).to_contain_text("water")
    button(page, "move home").click()
    expect(page.locator("#told")).to_have_text("<i>Hush</i>")
    expect(page.locator("#story .told")).to_have_text("<i>Hush</i>")
    button(page, "drop water").click()
    expect(zone(page, "home").locator("title")).to_contain_text("water")
    expect(zone(page, "west").locator("title")).not_to_contain_text("water")


def test_a_coming_bite_is_announced(open_tab):
    page = open_tab()
    button(page, "activate <script>").click()
    button(page, "move <i>").click()
    button(page, "move far").click()
    expect(page.locator("#forecast")).to_contain_text("1 bite in far: <script>")


def test_a_stale_click_is_refused(open_tab):
    quick, slow = open_tab(), open_tab()
    button(quick, "activate amy").click()
    expect(button(slow, "noise")).to_be_visible()
    with slow.expect_request("**/game?*"):
        slow.route("**/game?*", lambda route: route.fulfill(status=204))  # it hears no more news
    button(quick, "noise").click()
    expect(zone(quick, "west").locator("title")).to_contain_text("1 noise token")

    button(slow, "noise").click()  # still legal, but chosen from an old picture
    expect(slow.locator("#notice")).to_contain_text("was not played")
    slow.unroute("**/game?*")
    expect(zone(slow, "west").locator("title")).to_contain_text("1 noise token")


def test_the_page_runs_under_its_content_policy(browser, address):
    page, complaints = browser.new_page(), []
    page.on("console", lambda message: complaints.append(message.text))
    assert "default-src 'self'" in page.goto(address).headers["content-security-policy"]
    expect(page.locator("[data-zone]")).to_have_count(4)
    page.close()
    assert complaints == []
