"""A tournament's staff links."""

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.serializers import Serializer
from tournaments.api.base import DirectorView, described
from tournaments.models import Staff
from tournaments.services.staff import make_staff_link, revoke_staff_link, staff_links


class NewStaffLink(Serializer):
    role = s.ChoiceField(Staff.Role.values)
    name = s.CharField(required=False, allow_blank=True, help_text='Numbered unless given, as in "Judge 2".')


class StaffLink(NewStaffLink):
    id = s.IntegerField()
    name = s.CharField()
    url = s.URLField(help_text="A secret: whoever has it has the role.")

    def get_url(self, staff: Staff) -> object:
        return self.context["request"].build_absolute_uri(staff.get_absolute_url())


class StaffLinks(DirectorView):
    @described("List the staff links that work", answer=page_of(StaffLink), parameters=PAGE_PARAMETERS)
    def get(self, request: Request, slug: str, id: int) -> Response:
        listed, context = staff_links(**self.here), {"request": request}
        return paginated(request, listed, lambda page: StaffLink(page, many=True, context=context).data)

    @described("Make a staff link", NewStaffLink, StaffLink, 201)
    def post(self, request: Request, slug: str, id: int) -> Response:
        made = make_staff_link(**self.here, data=self.body)
        return Response(StaffLink(made, context={"request": request}).data, status=201)


class OneStaffLink(DirectorView):
    @described("Revoke a staff link", status=204)
    def delete(self, request: Request, slug: str, id: int, staff: int) -> Response:
        revoke_staff_link(**self.here, staff_id=staff)
        return Response(status=204)
