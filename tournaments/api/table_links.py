from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from common.addresses import shareable_url
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.serializers import Serializer
from tournaments import models
from tournaments.api.base import DirectorView, described
from tournaments.crew import JUDGE, open_to
from tournaments.services.table_links import replace_table_link, table_links


class TableLink(Serializer):
    number = s.IntegerField()
    url = s.CharField(help_text="Secret. It redirects to the pad of the game that is at this table now.")

    def get_url(self, link: models.TableLink) -> str:
        return shareable_url(self.context["request"], link.get_absolute_url())


class TableLinks(DirectorView):
    @open_to(JUDGE)
    @described("List the tables' lasting links", answer=page_of(TableLink), parameters=PAGE_PARAMETERS)
    def get(self, request: Request, slug: str, id: int) -> Response:
        context = {"request": request}
        return paginated(
            request, table_links(**self.here), lambda page: TableLink(page, many=True, context=context).data
        )


class ReplaceTableLink(DirectorView):
    @described("Replace a table's lasting link", answer=TableLink)
    def post(self, request: Request, slug: str, id: int, table: int) -> Response:
        return Response(TableLink(replace_table_link(**self.here, number=table), context={"request": request}).data)
