from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import NEEDS_PERSONAL_TOKEN, ClubView
from clubs.models import Role
from common.api.json import Parser
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.views import REFUSALS
from spreadsheets.api import serializers as shapes
from spreadsheets.models import Import
from spreadsheets.reading.history import Fault
from spreadsheets.services import jobs, uploads
from spreadsheets.services.imports import find_import, imports_of, undo_import
from spreadsheets.services.names import Match
from spreadsheets.services.packing import unpack_text
from spreadsheets.services.previews import obstacles, preview_of

tagged = extend_schema(tags=["imports"], auth=NEEDS_PERSONAL_TOKEN)
THE_IMPORT = {200: shapes.SheetImport, **REFUSALS}
_LISTED = ("id", "filename", "state", "progress", "games", "deals_added", "deals_skipped", "created_at")


def _listed(source: Import) -> dict[str, Any]:
    failure = source.failure and unpack_text(source.failure).render(gettext)
    return {name: getattr(source, name) for name in _LISTED} | {"failure": failure}


def _document(source: Import) -> dict[str, Any]:
    preview = _preview(source) if source.state == Import.State.PREVIEW else None
    return _listed(source) | {"preview": preview, "set_aside": jobs.ADVANCE.is_set_aside(source.pk)}


def _preview(source: Import) -> dict[str, Any]:
    preview = preview_of(source)
    return {name: getattr(preview, name) for name in ("layout", "header_line", "worksheet", "worksheets")} | {
        "columns": list(map(asdict, preview.columns)),
        "questions": [
            {
                "code": one.code,
                "message": one.message.render(gettext),
                "options": {value: label.render(gettext) for value, label in one.options.items()},
            }
            for one in preview.questions
        ],
        "faults": list(map(_fault, preview.faults)),
        "warnings": list(map(_fault, preview.warnings)),
        "people": list(map(_person, preview.matches)),
        "day": source.day if preview.undated else None,
        "rules": source.choices["rules"],
        "obstacles": [
            {"field": one.field, "code": one.code, "message": one.message.render(gettext)}
            for one in obstacles(source, preview)
        ],
    }


def _fault(fault: Fault) -> dict[str, Any]:
    return vars(fault) | {"message": fault.message.render(gettext)}


def _person(match: Match) -> dict[str, Any]:
    return {
        "key": match.key,
        "in_sheet": match.in_sheet,
        "name": match.player and str(match.player),
        "player": match.player and match.player.pk,
        "remembered": match.remembered,
        "suggestions": list(map(str, match.suggestions)),
    } | {name: getattr(match.person, name) for name in ("deals", "total", "stated_total")}


class ImportView(ClubView):
    read = Role.ORGANISER


@tagged
class Imports(ImportView):
    parser_classes = (Parser, MultiPartParser)

    @extend_schema(
        summary="List a club's imports",
        operation_id="imports_list",
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(shapes.ListedImport), **REFUSALS},
    )
    def get(self, request: Request, slug: str) -> Response:
        return paginated(request, imports_of(self.visit).defer("preview"), lambda page: list(map(_listed, page)))

    @extend_schema(
        summary="Upload a sheet for a preview",
        request={"multipart/form-data": shapes.SheetUpload, "application/json": shapes.PastedSheet},
        responses={201: shapes.SheetImport, **REFUSALS},
    )
    def post(self, request: Request, slug: str) -> Response:
        source = uploads.upload_sheet(by=self.visit, text=self.body.get("text"), file=request.FILES.get("file"))
        return Response(_document(source), status=201)


@tagged
class OneImport(ImportView):
    @extend_schema(summary="Read an import's preview or progress", responses=THE_IMPORT)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return Response(_document(find_import(self.visit, id)))

    @extend_schema(summary="Say how to read the sheet", request=shapes.ImportChoices, responses=THE_IMPORT)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        return Response(_document(uploads.choose(by=self.visit, import_id=id, data=self.body)))


@tagged
class Start(ImportView):
    @extend_schema(summary="Import what the preview shows", request=None, responses=THE_IMPORT)
    def post(self, request: Request, slug: str, id: int) -> Response:
        return Response(_document(uploads.start_import(by=self.visit, import_id=id)))


@tagged
class Undo(ImportView):
    @extend_schema(summary="Undo an import, or cancel one that is not finished", request=None, responses=THE_IMPORT)
    def post(self, request: Request, slug: str, id: int) -> Response:
        return Response(_document(undo_import(by=self.visit, import_id=id)))
