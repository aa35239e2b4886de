"""A tournament of a private club, with a staff link for each role."""

from tests.builders import call
from tests.tournament_builders import Cup
from tournaments.crew import admit_staff
from tournaments.services.staff import make_staff_link, revoke_staff_link

NAMES = {"desk": "Dana", "judge": "Jiho", "director": "Rina"}


class StaffedCup(Cup):
    def __init__(self, *arguments, **settings):
        super().__init__(*arguments, **settings)
        self.staff = {role: self.do(make_staff_link, data={"role": role, "name": name}) for role, name in NAMES.items()}

    def page(self, role, path=""):
        return f"/c/{self.staff[role].slug}/tournaments/{self.tournament.pk}/{path}"

    def api(self, client, role, method, path="", body=None):
        slug, token = (self.staff[role].slug, None) if role in self.staff else ("aces", self.society.token(role))
        return call(client, method, f"clubs/{slug}/tournaments/{self.tournament.pk}/{path}", body, token)

    def visit(self, role):
        return admit_staff(self.staff[role].slug, self.tournament.pk, writing=False)

    def do_as(self, role, service, **arguments):
        return service(by=self.visit(role), tournament=self.tournament, **arguments)

    def revoke(self, role):
        self.do(revoke_staff_link, staff_id=self.staff[role].pk)

    @property
    def last_step(self):
        return self.society.club.audit.first().pk
