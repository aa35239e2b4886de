from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import NEEDS_PERSONAL_TOKEN, ClubView
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.serializers import Serializer
from common.api.views import REFUSALS
from scoring.services import rule_sets as services
from scoring.sheets.fields import RulesField

tagged = extend_schema(tags=["rule sets"], auth=NEEDS_PERSONAL_TOKEN)


class NamedRules(Serializer):
    id = s.IntegerField(read_only=True)
    name = s.CharField()
    rules = RulesField(required=False)


@tagged
class RuleSets(ClubView):
    @extend_schema(
        summary="List the club's named sets of rules",
        operation_id="rule_sets_list",
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(NamedRules), **REFUSALS},
    )
    def get(self, request: Request, slug: str) -> Response:
        return paginated(request, self.visit.club.rule_sets.all(), lambda page: NamedRules(page, many=True).data)

    @extend_schema(summary="Save a set of rules", request=NamedRules, responses={201: NamedRules, **REFUSALS})
    def post(self, request: Request, slug: str) -> Response:
        return Response(NamedRules.write(services.create_rule_set(by=self.visit, data=self.body)), status=201)


@tagged
class OneRuleSet(ClubView):
    @extend_schema(summary="Read a set of rules", responses={200: NamedRules, **REFUSALS})
    def get(self, request: Request, slug: str, id: int) -> Response:
        return Response(NamedRules.write(services.find_rule_set(self.visit.club, id)))

    @extend_schema(
        summary="Edit a set of rules. Games, seasons and tournaments keep their copies",
        request=NamedRules,
        responses={200: NamedRules, **REFUSALS},
    )
    def patch(self, request: Request, slug: str, id: int) -> Response:
        return Response(NamedRules.write(services.edit_rule_set(by=self.visit, set_id=id, data=self.body)))

    @extend_schema(summary="Delete a set of rules", responses={204: None, **REFUSALS})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        services.delete_rule_set(by=self.visit, set_id=id)
        return Response(status=204)
