"""A whole night of seventeen, with a phone at each table, against a tally that is kept apart."""

from playwright.sync_api import expect

from tests.browser.night import Host, Tally, shows_people

PEOPLE = [f"P{number:02}" for number in range(1, 18)]


def test_a_night_of_seventeen_ends_with_the_totals_of_a_tally_kept_apart(new_phone, site):
    host, tally = Host(new_phone(), site, "seventeen", PEOPLE, public=True), Tally()
    host.arrive(*PEOPLE[:15])
    host.reshuffle()
    pads = {number: new_phone().open(host.table(number)["url"]) for number in (1, 2, 3)}

    def play_at(*numbers):
        for number in numbers:
            expect(pads[number].page).to_have_url(site.url + host.path_of_game_at(number))
            shows_people(pads[number], host.people_at(number))
            tally.play(pads[number])
            pads[number].has_sent_everything()

    play_at(1, 2, 3)
    for number, latecomer in enumerate(PEOPLE[15:], 1):
        host.arrive(latecomer)
        host.move(latecomer, number)
    play_at(1, 2)
    host.move(host.people_at(1)[0], 3)
    play_at(1, 3)

    pads[3].lose_signal()
    tally.play(pads[3])
    host.reshuffle(seed=2)
    assert sorted(len(host.people_at(number)) for number in pads) == [5, 6, 6]
    tally.play(pads[3])
    pads[3].sees("2 deals only on this phone")
    play_at(1, 2)
    pads[3].find_signal()
    play_at(3)

    largest = max(pads, key=lambda number: len(host.people_at(number)))
    host.leave(leaver := host.people_at(largest)[0])
    play_at(largest)
    host.reshuffle(seed=3)
    assert sorted(name for number in pads for name in host.people_at(number)) == sorted(set(PEOPLE) - {leaver})
    play_at(1, 2, 3)

    host.close()
    for pad in pads.values():
        pad.sees("The night is closed.")
    assert host.totals() == tally
    assert len(tally) == 17
    pads[1].tap("The night's results")
    pads[1].sees(max(tally, key=tally.get))
