"""Plays the browser page as a person would, through Playwright."""

import contextlib

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright")
expect = playwright.expect
expect.set_options(timeout=30_000)

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}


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


def from_menu(page, label):
    page.click("#menu-button")
    page.locator("#menu").get_by_text(label).click()


@contextlib.contextmanager
def changing(page, what="revision"):
    """Waits afterwards until the page shows another revision, or another game or seat."""
    before = page.get_attribute("body", f"data-{what}")
    yield
    page.wait_for_selector(f"body[data-{what}]:not([data-{what}='{before}'])")


def play(page, *notations):
    for notation in notations:
        with changing(page):
            click(button(page, notation))


def choose(page, **lists):
    """Picks from the lists of the form for a new game, which is drawn anew after each."""
    for name, value in lists.items():
        page.select_option(f"#{name}", value)
        expect(page.locator("#setup")).to_have_attribute("aria-busy", "false")


def start(page):
    with changing(page, "game"):
        page.click("#start")


def spot(target):
    """A point near the left end, which does not depend on the length of a label."""
    box = target.bounding_box()
    return box["x"] + 20, box["y"] + box["height"] / 2


def count_actions(page):
    """Gives a function for the number of actions sent so far. The page counts each as soon as it is made."""
    page.evaluate("""() => {
        const send = fetch;
        window.sent = 0;
        window.fetch = (path, options) => {
            sent += JSON.parse(options.body ?? "{}").method === "apply";
            return send(path, options);
        };
    }""")
    return lambda: page.evaluate("sent")
