"""A pad follows its table through a night, and no deal goes to people who did not play it."""

import json

from playwright.sync_api import expect

from tests.browser.night import Host, Tally, declarer_keys, shows_people

PEOPLE = ["Ara", "Bomi", "Chan", "Dami", "Eun", "Gun", "Hyun", "Inho", "Joon", "Kyu", "Lia", "Mina"]


def seated(new_phone, site, username, count, **options):
    host = Host(new_phone(), site, username, PEOPLE, **options)
    host.arrive(*PEOPLE[:count])
    host.seat_everyone()
    return host


def is_in_the_game_at(phone, host, number):
    expect(phone.page).to_have_url(host.site.url + host.path_of_game_at(number))
    shows_people(phone, host.people_at(number))


def test_a_pad_follows_its_table_but_finishes_its_deal_first(new_phone, site):
    host = seated(new_phone, site, "follower", 10, labels=dict.fromkeys(PEOPLE, "23학번"), public=True)
    phone, tally, first = new_phone().open(host.table(2)["url"]), Tally(), host.people_at(2)
    phone.sees("Table 2")
    expect(declarer_keys(phone)).to_have_text(first)

    host.reshuffle()
    phone.sees("A new game at table 2.")
    is_in_the_game_at(phone, host, 2)
    host.undo()
    phone.sees("The reshuffle was undone.")
    expect(declarer_keys(phone)).to_have_text(first)

    phone.enter(first[0], friend=first[1], points=None)
    host.reshuffle(mid_deal=2)
    phone.sees("This deal still counts in it.")
    phone.open(host.table(2)["url"]).key("Points taken", 16).tap()
    expect(declarer_keys(phone)).to_have_text(first)
    phone.tap("Save deal")
    is_in_the_game_at(phone, host, 2)
    tally.play(phone)

    phone.tap("Sheet")
    expect(phone.panel.locator(".sheet thead th")).to_have_text(host.people_at(2))
    phone.tap("Previous game")
    phone.sees("Table 2 has gone on to another game.")
    phone.page.reload()
    phone.tap("Add a missing deal")
    tally.play(phone)
    expect(phone.pad.get_by_text("Play on")).to_have_count(0)
    phone.sees("Share the result")
    phone.tap("Sheet")
    phone.panel.locator("[data-revision] [data-deal]").last.tap()
    phone.enter(first[2], None, None, None, None)
    phone.tap("Save the correction")
    tally.note(first[2], first[1], first[0], *first[3:])
    phone.has_sent_everything()
    phone.is_accessible()
    phone.tap("Go to the next game")
    is_in_the_game_at(phone, host, 2)

    for name in host.people_at(2)[:3]:
        host.move(name, None)
    phone.sees("Too few are left to play.")
    host.reshuffle(count=1)
    phone.sees("Table 2 has broken up.")
    phone.tap("The night's results")
    expect(phone.page).to_have_url(host.url)
    assert host.totals() == tally


def test_all_that_a_table_did_with_no_signal_lands_without_a_question(new_phone, site):
    host = seated(new_phone, site, "cellar", 5, length=2)
    phone, tally, first = new_phone().open(host.table(1)["url"]), Tally(), host.people_at(1)
    tally.play(phone)
    phone.has_sent_everything()
    phone.lose_signal()
    host.arrive("Gun")
    host.move("Gun", 1)

    phone.pad.locator(".turn").tap()
    phone.tap("Join, leave or change seats")
    phone.dialog.get_by_role("listitem").filter(has_text=first[4]).get_by_text("Leaves").tap()
    phone.fill("A new player's name", "Hyun")
    phone.tap("Save")
    phone.deal("Hyun", friend=first[0], points=10)
    phone.tap("Undo deal 2")
    phone.key("Points taken", 16).tap()
    phone.tap("Save deal")
    tally.note("Hyun", *first[:4])
    phone.tap("Play again", "Start the game")
    phone.sees("Table 1")
    tally.play(phone)
    host.reshuffle()
    host.close()

    phone.find_signal()
    phone.sees("The night is closed.")
    phone.has_sent_everything()
    assert host.totals() == tally
    # A guest's phone cannot open a private club's results.
    expect(phone.pad.locator(".main")).to_have_text("Score sheet")


def test_a_tables_link_opens_its_present_game_with_no_network(new_phone, own_site):
    host = seated(new_phone, own_site, "tunnel", 5, length=1)
    link, phone, tally = host.table(1)["url"], new_phone(service_workers="allow"), Tally()
    tally.play(phone.open(link))
    phone.tap("Play again", "Start the game")
    phone.has_sent_everything()
    is_in_the_game_at(phone, host, 1)
    host.reshuffle()
    is_in_the_game_at(phone, host, 1)
    game = own_site.url + host.path_of_game_at(1)
    phone.page.evaluate(
        "async ([link, game]) => { while ((await caches.match(link))?.headers.get('Location') !== game); }",
        [link, game],
    )

    own_site.kill()
    phone.page.reload()
    phone.sees("Deal 1 of 1")
    phone.open("about:blank").page.go_back()
    phone.sees("Deal 1 of 1")
    tally.play(phone.open(link))
    expect(phone.page).to_have_url(game)
    own_site.start()
    phone.has_sent_everything()
    assert host.totals() == tally


def test_an_outbox_of_the_first_release_lands_after_a_reshuffle(new_phone, site):
    host = seated(new_phone, site, "upgrader", 5)
    phone, tally, game = new_phone().open(host.table(1)["url"]), Tally(), host.table(1)["game"]["id"]
    tally.note(*host.people_at(1))
    facts = {"kind": "played", "playing": [0, 1, 2, 3, 4], "declarer": 0, "friend": 1, "bid": 15, "trump": "hearts"}
    change = {"id": "old", "order": 1, "game": game, "type": "add", "key": "a", "after": None, "number": 1}
    phone.open(site.url + "/healthz").page.evaluate(
        """([id, change]) => {
          const snapshot = JSON.parse(localStorage[`mighty:game:${id}`]);
          for (const field of ["night", "interrupted", "in_club"]) delete snapshot.game[field];
          localStorage.clear();
          localStorage[`mighty:game:${id}`] = JSON.stringify(snapshot);
          localStorage["mighty:change:old"] = change;
        }""",
        [game, json.dumps(change | {"facts": facts | {"points": 16}})],
    )
    host.reshuffle()
    is_in_the_game_at(phone.open(host.table(1)["url"]), host, 1)
    phone.has_sent_everything()
    assert host.totals() == tally
