"""A connection on which nothing is answered until the test says so."""

from contextlib import suppress

from playwright.sync_api import Error


class SlowLine:
    def __init__(self, phone, address):
        self.page, self.address, self.held = phone.page, address, []
        self.page.route(address, lambda route: self.held.append(route))

    def answer(self):
        """Lets what is held through, and everything after it."""
        while not self.held:
            self.page.wait_for_timeout(20)
        for route in self.held:
            with suppress(Error):  # the page gave this request up
                route.continue_()
        self.page.unroute(self.address)
