from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import visit_own_player
from clubs.api.base import MAY_TAKE_PERSONAL_TOKEN, NEEDS_PERSONAL_TOKEN, ClubView
from clubs.models import Player, Role
from clubs.services.players import add_player, find_player, roster_shown_to
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.views import REFUSALS
from common.inputs import read_flag
from common.refusals import Forbidden, Missing
from roster.api import serializers
from roster.services import merges, roster

tagged = extend_schema(tags=["roster"], auth=NEEDS_PERSONAL_TOKEN)
THE_PLAYER = {200: serializers.RosterPlayer, **REFUSALS}


class RosterView(ClubView):
    write = Role.MEMBER  # the services ask for more where it is needed

    def answer(self, player: Player, status: int = 200) -> Response:
        return Response(serializers.RosterPlayer(player, context={"visit": self.visit}).data, status=status)


def _either(name: str, *choices: Any) -> PolymorphicProxySerializer:
    return PolymorphicProxySerializer(name, list(choices), resource_type_field_name=None)


@tagged
class Players(RosterView):
    read = None

    @extend_schema(
        summary="List the roster",
        operation_id="roster_list",
        auth=MAY_TAKE_PERSONAL_TOKEN,
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(serializers.RosterPlayer), **REFUSALS},
    )
    def get(self, request: Request, slug: str) -> Response:
        listed, context = roster_shown_to(self.visit), {"visit": self.visit}
        return paginated(request, listed, lambda page: serializers.RosterPlayer(page, many=True, context=context).data)

    @extend_schema(
        summary="Add one player, or many with `names`",
        request=_either("RosterAddition", serializers.NewPlayer, serializers.NewPlayers),
        responses={201: _either("RosterAdded", serializers.RosterPlayer, serializers.AddedPlayers), **REFUSALS},
    )
    def post(self, request: Request, slug: str) -> Response:
        if "names" not in self.body:
            return self.answer(add_player(by=self.visit, data=self.body), 201)
        result = roster.add_players(by=self.visit, data=self.body)
        return Response(serializers.AddedPlayers(result, context={"visit": self.visit}).data, status=201)


@tagged
class OnePlayer(RosterView):
    read = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        try:
            super().initial(request, *args, **kwargs)
        except (Forbidden, Missing):
            own = visit_own_player(kwargs["slug"], self.user, kwargs["id"])
            if own is None or request.method != "PATCH":
                raise
            self.visit = own

    @extend_schema(summary="Read a player", auth=MAY_TAKE_PERSONAL_TOKEN, responses=THE_PLAYER)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(find_player(self.visit.club, id))

    @extend_schema(
        summary="Rename, label, mark or hide a player", request=serializers.PlayerChange, responses=THE_PLAYER
    )
    def patch(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(roster.change_player(by=self.visit, player_id=id, data=self.body))

    @extend_schema(summary="Delete a player who has no games", responses={204: None, **REFUSALS})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        roster.delete_player(by=self.visit, player_id=id)
        return Response(status=204)


@tagged
class Claim(RosterView):
    @extend_schema(
        summary="Claim a player, as yourself or for a member", request=serializers.PlayerClaim, responses=THE_PLAYER
    )
    def post(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(roster.claim_player(by=self.visit, player_id=id, member=self.body.get("member")))

    @extend_schema(summary="Release the claim", responses=THE_PLAYER)
    def delete(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(roster.release_player(by=self.visit, player_id=id))


@tagged
class MergePlayer(ClubView):
    @extend_schema(
        summary="Merge this player into another",
        request=serializers.NewMerge,
        responses={200: serializers.Merged, **REFUSALS},
    )
    def post(self, request: Request, slug: str, id: int) -> Response:
        only_preview = read_flag(self.body.get("preview", False), "preview")
        preview = merges.preview_merge(by=self.visit, player_id=id, into=self.body.get("into"))
        if not only_preview:
            merges.merge_players(by=self.visit, player_id=id, into=self.body["into"])
        return Response(serializers.Merged(preview, context={"only_preview": only_preview}).data)


@tagged
class UndoMerge(RosterView):
    @extend_schema(
        summary="Bring back a player who was merged away", request=serializers.MergeUndoing, responses=THE_PLAYER
    )
    def post(self, request: Request, slug: str, id: int) -> Response:
        return self.answer(merges.undo_merge(by=self.visit, gone_id=id, data=self.body))


@tagged
class Merges(RosterView):
    read = Role.ORGANISER

    @extend_schema(
        summary="List the merges that can be undone",
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(serializers.PastMerge), **REFUSALS},
    )
    def get(self, request: Request, slug: str) -> Response:
        listed = merges.merges_of(self.visit)
        return paginated(request, listed, lambda page: serializers.PastMerge(page, many=True).data)
