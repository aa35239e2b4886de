"""Describes the bodies and answers of imports for the OpenAPI document."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from scoring.api.serializers import RulesField, Shape
from spreadsheets.models import Import
from spreadsheets.reading.columns import ROLES
from spreadsheets.reading.history import Layout

_LAYOUTS = [layout.value for layout in Layout]


def _by_key(help_text: str) -> s.DictField:
    return s.DictField(child=s.CharField(allow_null=True), required=False, help_text=help_text)


@extend_schema_field(OpenApiTypes.BINARY)
class SheetField(s.FileField):
    pass


class SheetUpload(Shape):
    file = SheetField(required=False, help_text="xlsx, CSV or TSV.")
    text = s.CharField(required=False, help_text="Pasted cells, in place of a file.")


class PastedSheet(Shape):
    text = s.CharField()


class ImportChoices(Shape):
    worksheet = s.CharField(required=False)
    layout = s.ChoiceField(_LAYOUTS, required=False, allow_null=True)
    roles = _by_key(f"By a column's index: {', '.join(ROLES)}.")
    answers = _by_key("By a question's code: one of its options.")
    names = _by_key("By a person's key: the full name of a player on the roster, or of a new one.")
    rules = RulesField(required=False)
    day = s.DateField(required=False, help_text="For rows that have no date.")


class ImportColumn(Shape):
    index = s.IntegerField()
    heading = s.CharField()
    role = s.CharField()
    samples = s.ListField(child=s.CharField())


class ImportQuestion(Shape):
    code = s.CharField()
    message = s.CharField()
    options = s.DictField(child=s.CharField())


class ImportFault(Shape):
    code = s.CharField()
    message = s.CharField()
    line = s.IntegerField(allow_null=True)
    column = s.CharField()


class ImportObstacle(Shape):
    field = s.CharField(allow_null=True)
    code = s.CharField()
    message = s.CharField()


class ImportPerson(Shape):
    key = s.CharField()
    in_sheet = s.CharField()
    name = s.CharField(allow_null=True, help_text="Null until you say which namesake it is.")
    player = s.IntegerField(allow_null=True, help_text="Null for a new player.")
    remembered = s.BooleanField()
    suggestions = s.ListField(child=s.CharField())
    deals = s.IntegerField()
    total = s.IntegerField()
    stated_total = s.IntegerField(allow_null=True, help_text="The sheet's own.")


class ImportPreview(Shape):
    layout = s.ChoiceField(_LAYOUTS, allow_null=True)
    header_line = s.IntegerField()
    worksheet = s.CharField(allow_null=True)
    worksheets = s.ListField(child=s.CharField())
    columns = ImportColumn(many=True)
    questions = ImportQuestion(many=True)
    faults = ImportFault(many=True)
    warnings = ImportFault(many=True)
    people = ImportPerson(many=True)
    day = s.DateField(allow_null=True, help_text="Null if every row has a date.")
    rules = RulesField()
    obstacles = ImportObstacle(many=True, help_text="The import can start when there are none.")


class ListedImport(Shape):
    id = s.IntegerField()
    filename = s.CharField()
    state = s.ChoiceField(Import.State.values)
    progress = s.IntegerField(help_text="From 0 to 100.")
    games = s.IntegerField()
    deals_added = s.IntegerField()
    deals_skipped = s.IntegerField(help_text="Already in the club.")
    created_at = s.DateTimeField()
    failure = s.CharField(allow_null=True)


class SheetImport(ListedImport):
    preview: Any = ImportPreview(allow_null=True, help_text="In the state `preview`.")
    set_aside = s.BooleanField(help_text="Its job kept failing. Try again on its page, or cancel it.")
