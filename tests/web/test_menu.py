"""Starting, saving and ending a game, hints, and the page's languages."""

import re

import pytest
from support.browser import (
    button,
    changing,
    choose,
    click,
    click_floor,
    expect,
    from_menu,
    play,
    start,
)

import zombicide as z
from zombicide import eaten


def test_the_form_chooses_the_mission_the_team_the_bots_and_who_begins(open_tab, host, shop):
    server = host(shop)
    page = open_tab(server)
    from_menu(page, "New game")
    choose(page, mission="downtown", players="3")
    page.locator("#seats select").last.select_option("person")
    page.select_option("#first-player", "2")
    page.fill("#seed", "7")
    for box in page.locator("#roster input").all():
        box.uncheck()
    page.click("#start")
    expect(page.locator("#setup-problem")).to_be_in_viewport()
    assert server.game.mission.name == "Shop"

    for name in ["doug", "ned", "wanda"]:
        page.check(f"#roster [value={name}]")
    start(page)
    expected = z.Game("downtown", players=3, survivors=["doug", "ned", "wanda"], first=2, seed=7)
    assert server.game.dumps() == expected.dumps()
    expect(page.locator("#question")).to_have_text("Player 2: What does Wanda do?")
    play(page, "pass", "pass")
    expect(page.locator("#story")).to_contain_text("It is Ned's turn.")


def test_the_form_keeps_only_a_number_of_players_that_was_chosen(open_tab, shop):
    page = open_tab(shop)
    from_menu(page, "New game")
    choose(page, mission="eaten")
    expect(page.locator("#players")).to_have_value("2")
    choose(page, mission="first_steps")
    expect(page.locator("#players")).to_have_value("1")
    choose(page, players="3", mission="downtown")
    expect(page.locator("#players")).to_have_value("3")


def test_no_two_games_of_the_form_read_the_same(open_tab, shop):
    page = open_tab(shop)
    from_menu(page, "New game")
    expect(page.locator("#setup")).to_be_visible()
    titles = page.locator("#mission option").all_text_contents()
    assert len(set(titles)) == len(titles) == len(z.mission_names()) + 1


def test_a_saved_file_opens_with_its_bot_and_a_bad_file_loses_nothing(open_tab, host, tmp_path):
    server = host(z.Game("downtown", players=2, seed=1), bots=[1])
    page = open_tab(server)
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_download() as download:
        from_menu(page, "Save to a file")
    saved = z.Game.load(download.value.path())
    play(page, "activate amy")

    (tmp_path / "bad.json").write_text("{}", encoding="utf-8")
    page.set_input_files("#file", tmp_path / "bad.json")
    expect(page.locator("#notice")).to_be_visible()
    assert server.game.view().active == "amy"

    page.set_input_files("#file", download.value.path())
    expect(page.locator("#setup-title")).to_have_text("Who plays?")
    expect(page.locator("#cancel")).to_be_hidden()
    start(page)
    assert (server.game.events(), server.table.bots) == (saved.events(), [1])


def test_giving_up_asks_first(open_tab, host, shop):
    server = host(shop)
    page = open_tab(server)
    page.once("dialog", lambda dialog: dialog.dismiss())
    from_menu(page, "Give up")
    play(page, "activate amy")
    page.once("dialog", lambda dialog: dialog.accept())
    with changing(page):
        from_menu(page, "Give up")
    expect(page.locator("#question")).to_have_text(server.game.outcome.text)


def test_a_dead_survivor_is_replaced_once(open_tab, host):
    game = z.Game("downtown", players=2, survivors=["amy", "doug", "ned"], seed=1)
    game.edit({"kind": "wound", "survivor": "ned", "count": 2})
    owner, server = game.view().survivors["ned"].player, host(game)
    expect(open_tab(server.link(1 - owner)).locator("#replacements")).to_be_hidden()
    page = open_tab(server.link(owner))
    page.get_by_text("Bring in a survivor for Ned").click()
    with changing(page):
        click(page.locator("#replacements").get_by_text("Wanda"))
    expect(page.locator("[data-card=wanda] h2")).to_contain_text(f"Player {owner}")
    expect(page.locator("#replacements")).to_be_hidden()


@pytest.mark.parametrize("game", [z.Game("first_steps", seed=1), eaten.Game(players=2, seed=3)], ids=["board", "cards"])
def test_a_hint_marks_one_choice_and_plays_nothing(open_tab, host, game):
    server = host(game)
    page = open_tab(server.link(game.view().prompt.player))
    page.evaluate("""() => { window.tips = []; const tip = document.querySelector("#tip");
        new MutationObserver(() => tips.push(tip.textContent)).observe(tip, { childList: true }); }""")
    page.click("#hint")
    expect(page.locator("#tip")).to_contain_text("The bot's choice")
    assert page.evaluate("tips.at(-2)").startswith("At first sight: ")
    expect(page.locator("#choices .hinted")).to_have_count(1)
    labels = {str(action): z.Words(game=game).say(action) for action in game.legal_actions()}
    label = labels[page.get_attribute("#choices .hinted", "data-action")]
    expect(page.locator("#tip")).to_have_text(f"The bot's choice: {label}")
    assert server.game.revision == game.revision


def test_both_languages_have_every_label(open_tab, shop):
    english, chinese = open_tab(shop).evaluate("""async () => Object.values((await import("./labels.js")).TABLES)
        .map((table) => Object.fromEntries(Object.entries(table).map(([key, text]) => [key, String(text)])))""")
    assert english.keys() == chinese.keys()
    assert [key for key, text in chinese.items() if text.isascii()] == ["otherLanguage"]


def test_in_chinese_only_names_stay_in_latin_letters(open_tab, host):
    game = z.Game("downtown", players=2, seed=1)
    game.edit({"kind": "place_zombies", "zone": "c3", "walker": 1})
    page = open_tab(host(game, bots=[1]), locale="zh-CN")
    expect(page.locator("#forecast")).to_contain_text("如果僵尸现在行动")
    expect(page.locator("#goals")).to_contain_text("目标")
    texts = page.locator("nav, #menu, aside, #board text").all_text_contents()
    names = "|".join(f"{name}|{name[:2]}" for name in game.view().survivors)
    assert re.findall("[a-z]{2,}", re.sub(f"english|{names}", " ", " ".join(texts).lower())) == []

    from_menu(page, "English")
    expect(page.locator("#story")).to_contain_text("Round 1 begins.")
    page.reload()
    expect(page.locator("#goals")).to_contain_text("Goal")


def test_a_servers_own_catalogue_words_all_that_the_library_says(open_tab, serve, mission_file, french):
    page = open_tab(serve(str(mission_file), "--language", str(french)))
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
    expect(page.locator("#notice")).to_contain_text("far est trop loin")


def test_the_page_runs_under_its_content_policy(browser, host, game):
    with browser.new_context() as context:
        page, complaints = context.new_page(), []
        page.on("console", lambda message: complaints.append(message.text))
        assert "default-src 'self'" in page.goto(host(game).address).headers["content-security-policy"]
        expect(page.locator("[data-zone]")).to_have_count(4)
    assert complaints == []
