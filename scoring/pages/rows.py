"""Pages for what the entry pad does not do to a sheet: penalties, agreed scores, and a deal's history and tricks."""

import secrets
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from clubs.authors import author_of
from common.forms import Form, WholeNumber, posted, render_form
from scoring.engine.deal import Kind
from scoring.engine.facts import LARGEST_SCORE
from scoring.models import Game
from scoring.pages.access import scorekeeper_only, watched_game
from scoring.pages.manage import done, seat_choices
from scoring.pages.play import play_context
from scoring.pages.sheet_end import SheetEndForm
from scoring.services.adjustments import add_adjustment, revoke_adjustment
from scoring.services.change import changing
from scoring.services.corrections import correct_deal, find_deal, remove_deal, restore_deal
from scoring.services.deals import record_deal
from scoring.sheets.sheet import ScoreSheet, read_sheet
from scoring.sheets.words import deal_words


class KeyedForm(Form):
    """The key is made when the form is shown, so that a second tap on its button stores nothing more."""

    key = forms.CharField(widget=forms.HiddenInput, initial=lambda: secrets.token_hex(8))


class PenaltyForm(KeyedForm):
    seat = forms.TypedChoiceField(label=gettext_lazy("Player"), coerce=int)
    sign = forms.TypedChoiceField(
        label=gettext_lazy("Kind"),
        coerce=int,
        initial=-1,
        widget=forms.RadioSelect,
        choices=[(-1, gettext_lazy("Penalty")), (1, gettext_lazy("Bonus"))],
    )
    amount = WholeNumber(label=gettext_lazy("Amount"), min_value=1, max_value=LARGEST_SCORE)
    reason = forms.CharField(label=gettext_lazy("Reason"))


@scorekeeper_only
def penalty(request: HttpRequest, game: Game) -> HttpResponse:
    form = PenaltyForm(posted(request))
    form.set_choices("seat", seat_choices(game))
    if form.is_valid():
        with form.showing_refusals():
            data = form.cleaned_data | {"amount": form.cleaned_data["sign"] * form.cleaned_data["amount"]}
            add_adjustment(game=game, data=data, author=author_of(request))
            return done(request, game, _("Saved."))
    sheet = read_sheet(game)
    given = [(adjustment, sheet.names[adjustment.seat]) for adjustment in sheet.adjustments]
    return render_form(request, "scoring/penalty.html", form, game=game, given=given)


@require_POST
@scorekeeper_only
def revoke(request: HttpRequest, game: Game, key: str) -> HttpResponse:
    revoke_adjustment(game=game, key=key, author=author_of(request))
    return done(request, game, _("Taken back."))


class AgreedForm(SheetEndForm, KeyedForm):
    number = forms.IntegerField(widget=forms.HiddenInput, required=False)
    version = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, game: Game, initial: dict[str, Any]) -> None:
        super().__init__(data, game, initial=initial)
        self.fields["key"].widget.attrs["data-agreed-in"] = game.public_id  # for a pad with this row half entered
        self.seats = seat_choices(game)
        for seat, name in self.seats:
            self.fields[f"score{seat}"] = WholeNumber(
                label=name, required=False, min_value=-LARGEST_SCORE, max_value=LARGEST_SCORE
            )
        self.fields["note"] = forms.CharField(label=_("Reason"))

    def facts(self) -> dict[str, Any]:
        scores = [self.cleaned_data[f"score{seat}"] for seat in range(len(self.seats))]
        return {"kind": Kind.SCORES.value, "scores": scores, "note": self.cleaned_data["note"]}


@scorekeeper_only
def agreed(request: HttpRequest, game: Game, key: str | None = None) -> HttpResponse:
    initial: dict[str, Any] = {"number": game.row_count + 1}
    if key:
        deal = find_deal(game, key)
        initial = {f"score{seat}": score for seat, score in enumerate(deal.scores)}
        initial |= {"note": deal.data["note"], "version": deal.version}
    form = AgreedForm(posted(request), game, initial)
    if form.is_valid():
        question = _("Another phone has saved a deal since you opened this. To keep both, save again.")
        with form.showing_refusals(), changing(game, None):
            given = form.cleaned_data
            if key:
                data = form.facts() | {"version": given["version"]}
                correct_deal(game=game, key=key, data=data, author=author_of(request))
            elif game.deals.filter(key=given["key"]).exists() or not form.asks_first(question):
                data = form.facts() | {"key": given["key"], "number": given["number"], "insert": True}
                record_deal(game=game, data=data, author=author_of(request))
            if not form.errors:
                return done(request, game, _("Saved."))
    intro = _("For a deal that the table settles itself. The scores must add up to 0; leave out whoever sat out.")
    context = {"title": _("Agreed scores"), "intro": intro, "action": _("Save"), "layout": "pairs"}
    return render_form(request, "scoring/form.html", form, game=game, **context)


@scorekeeper_only
def deal(request: HttpRequest, game: Game, key: str) -> HttpResponse:
    stored = find_deal(game, key)
    if "remove" in request.POST:
        remove_deal(game=game, key=key, author=author_of(request))
        return redirect("deal", game.token, key)
    if "restore" in request.POST:
        restore_deal(game=game, key=key, author=author_of(request))
        return done(request, game, _("The deal is back on the sheet."))
    revisions = list(stored.revisions.select_related("author"))
    sheet = read_sheet(game)
    history = [(revision, deal_words(revision.facts, sheet.names)) for revision in revisions]
    row = sheet.row(key)
    context = {"game": game, "deal": stored, "row": row, "history": history}
    return render(request, "scoring/deal.html", context | play_context(sheet, row))


@require_safe
def watched_deal(request: HttpRequest, key: str, deal_key: str) -> HttpResponse:
    sheet = read_sheet(watched_game(request, key)).in_public()
    return deal_as_played(request, sheet, deal_key, back=reverse("watch", args=[key]))


def deal_as_played(request: HttpRequest, sheet: ScoreSheet, deal_key: str, *, back: str) -> HttpResponse:
    if (row := sheet.row(deal_key)) is None:
        raise Http404
    context = {"game": sheet.game, "row": row, "words": deal_words(row.facts, sheet.names), "back": back}
    return render(request, "scoring/watched_deal.html", context | play_context(sheet, row))
