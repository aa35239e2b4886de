"""A second player confirms a table's sheet, or disputes it, on the phone that kept it."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.forms import Form, posted, render_form
from scoring.models import Game
from scoring.pages.access import scorekeeper_only
from tournaments.event import Event
from tournaments.models import Round
from tournaments.public_event import PublicEvent
from tournaments.services.rounds import sign_sheet, table_of


class SigningForm(Form):
    entrant = forms.TypedChoiceField(
        label=gettext_lazy("Who are you?"),
        coerce=int,
        widget=forms.RadioSelect,
        error_messages={"required": gettext_lazy("Tap your name.")},
    )
    dispute = forms.CharField(label=gettext_lazy("What is wrong?"), required=False, widget=forms.Textarea({"rows": 2}))

    def __init__(self, data: Any, names: list[tuple[int, str]]) -> None:
        super().__init__(data)
        self.set_choices("entrant", names)

    def clean_dispute(self) -> str:
        """The service tells the two apart by the reason, so the reason must agree with the button."""
        reason: str = self.cleaned_data["dispute"]
        if "disputing" in self.data and not any(map(str.isalnum, reason)):
            raise forms.ValidationError(_("Say what is wrong, so that the director can settle it."))
        if reason and "disputing" not in self.data:
            raise forms.ValidationError(_("Clear this to confirm the sheet, or tap Dispute."))
        return reason


@scorekeeper_only
def confirm(request: HttpRequest, game: Game) -> HttpResponse:
    # The link names a hidden entrant only while the table is playing.
    event, table = table_of(game, PublicEvent if game.over or game.locked else Event)
    signer, dispute = event.entrants.get(table.table.signed_by_id or 0), table.table.dispute
    if isinstance(event, PublicEvent):
        dispute = event.told(dispute, about_hidden=any(one.entrant.hidden for one in table.sitters))
    names = [(one.entrant.pk, event.name_of(one.entrant)) for one in table.sitters if one.took_part]
    form = SigningForm(posted(request), names)
    if form.is_valid():
        with form.showing_refusals():
            sign_sheet(game=game, data={**form.cleaned_data, "sheet": request.POST.get("sheet")})
            return redirect("confirm-sheet", game.token)
    return render_form(
        request,
        "tournaments/public/confirm.html",
        form,
        game=game,
        title=_("Confirm the sheet"),
        tournament=event.tournament,
        table=table,
        signer=signer,
        dispute=dispute,
        in_play=table.table.round.state == Round.State.RELEASED,
    )
