from pathlib import Path
from tempfile import TemporaryDirectory

from django import forms
from django.utils.translation import gettext_lazy

from clubs.people_lists import ListedPerson, open_roster, read_pasted, read_people
from common.forms import Form
from common.tabular.cells import refusal
from common.text import Text


class PeopleForm(Form):
    """People in a file, or pasted into the `names` box that a subclass words for its page."""

    file = forms.FileField(
        label=gettext_lazy("Or choose a file"),
        help_text=gettext_lazy("An .xlsx, .xls, .ods or CSV file of up to 1 MB, with a column headed “name”."),
        required=False,
        allow_empty_file=True,  # the reader refuses it in plainer words
        widget=forms.FileInput({"accept": ".xlsx,.xls,.ods,.csv,.tsv,.txt"}),
    )
    field_order = ["names", "file"]

    def people(self, *, teams: bool = False) -> list[ListedPerson]:
        text, upload = self.cleaned_data["names"], self.cleaned_data["file"]
        if upload is None:
            return read_pasted(text, teams=teams)
        if text.strip():
            raise refusal("text_and_file", Text("Paste the names or choose a file, not both."))
        with TemporaryDirectory() as folder:
            (path := Path(folder, "roster")).write_bytes(upload.read())
            return read_people(open_roster(path), teams=teams)

    def field_for(self, problem_field: str) -> str:
        return "file" if problem_field == "names" and self.files.get("file") else problem_field
