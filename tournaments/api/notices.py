"""The notices of the day."""

from datetime import UTC

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.serializers import Serializer
from common.inputs import MAX_NOTE_LENGTH
from scoring.api.base import OpenView
from tournaments.api.base import DirectorView, described
from tournaments.event import Event
from tournaments.notices import notices_of
from tournaments.publishing import published
from tournaments.services.change import tournament_at
from tournaments.services.notices import post_notice, take_down_notice


class Notice(Serializer):
    id = s.IntegerField(read_only=True)
    text = s.CharField(max_length=MAX_NOTE_LENGTH)
    at = s.DateTimeField(default_timezone=UTC, read_only=True)


class Notices(DirectorView):
    @described("List the notices that are up, newest first", answer=page_of(Notice), parameters=PAGE_PARAMETERS)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return paginated(request, _written(Event(self.tournament)), list)

    @described("Post a notice", Notice, Notice, 201)
    def post(self, request: Request, slug: str, id: int) -> Response:
        return Response(Notice(post_notice(**self.here, text=self.body.get("text"))).data, status=201)


class OneNotice(DirectorView):
    @described("Take a notice down", status=204)
    def delete(self, request: Request, slug: str, id: int, notice: int) -> Response:
        take_down_notice(**self.here, notice_id=notice)
        return Response(status=204)


class PublicNotices(OpenView):
    @described("Read the notices that are up", answer=page_of(Notice), parameters=PAGE_PARAMETERS, auth=[])
    def get(self, request: Request, key: str) -> Response:
        return paginated(request, published(tournament_at(key), "notices.json", _written)[1], list)


def _written(event: Event) -> list[dict[str, object]]:
    return [Notice.write(one) for one in notices_of(event)]
