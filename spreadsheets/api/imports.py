from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import NEEDS_PERSONAL_TOKEN, ClubView
from clubs.models import Role
from common.api.json import Parser
from common.api.pagination import PAGE_PARAMETERS, page_of, paginated
from common.api.views import REFUSALS
from spreadsheets.api import serializers
from spreadsheets.services import uploads
from spreadsheets.services.imports import find_import, imports_of, undo_import

tagged = extend_schema(tags=["imports"], auth=NEEDS_PERSONAL_TOKEN)
THE_IMPORT = {200: serializers.SheetImport, **REFUSALS}


class ImportView(ClubView):
    read = Role.ORGANISER


@tagged
class Imports(ImportView):
    parser_classes = (Parser, MultiPartParser)

    @extend_schema(
        summary="List a club's imports",
        operation_id="imports_list",
        parameters=PAGE_PARAMETERS,
        responses={200: page_of(serializers.ListedImport), **REFUSALS},
    )
    def get(self, request: Request, slug: str) -> Response:
        listed = imports_of(self.visit).defer("preview")
        return paginated(request, listed, lambda page: serializers.ListedImport(page, many=True).data)

    @extend_schema(
        summary="Upload a sheet for a preview",
        request={"multipart/form-data": serializers.SheetUpload, "application/json": serializers.PastedSheet},
        responses={201: serializers.SheetImport, **REFUSALS},
    )
    def post(self, request: Request, slug: str) -> Response:
        source = uploads.upload_sheet(by=self.visit, text=self.body.get("text"), file=request.FILES.get("file"))
        return Response(serializers.SheetImport(source).data, status=201)


@tagged
class OneImport(ImportView):
    @extend_schema(summary="Read an import's preview or progress", responses=THE_IMPORT)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return Response(serializers.SheetImport(find_import(self.visit, id)).data)

    @extend_schema(summary="Say how to read the sheet", request=serializers.ImportChoices, responses=THE_IMPORT)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        return Response(serializers.SheetImport(uploads.choose(by=self.visit, import_id=id, data=self.body)).data)


@tagged
class Start(ImportView):
    @extend_schema(summary="Import what the preview shows", request=None, responses=THE_IMPORT)
    def post(self, request: Request, slug: str, id: int) -> Response:
        return Response(serializers.SheetImport(uploads.start_import(by=self.visit, import_id=id)).data)


@tagged
class Undo(ImportView):
    @extend_schema(summary="Undo an import, or cancel one that is not finished", request=None, responses=THE_IMPORT)
    def post(self, request: Request, slug: str, id: int) -> Response:
        return Response(serializers.SheetImport(undo_import(by=self.visit, import_id=id)).data)
