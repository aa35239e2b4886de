"""What anyone with a tournament's link may read. Nothing here shows a draft or a token."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from clubs.pages.sharing import Share, picture_of
from common import limits
from common.addresses import link_with_code, shareable_origin, shareable_url
from common.tabular.writing import FileType
from common.text import Text
from scoring.engine.options import read_rules
from scoring.pages.our_rules import our_rules
from tournaments import feeds
from tournaments.calendar_file import calendar_file
from tournaments.card import invitation_card, tournament_card
from tournaments.export import results_download
from tournaments.invitation import invitation_to
from tournaments.models import Tournament
from tournaments.pages.public_format import render_format
from tournaments.publishing import published
from tournaments.services.change import tournament_at

# Room for a whole hall on one campus address, but not for one address to fill a tournament.
REGISTRATIONS = limits.Limit(
    "too_many_registrations", 600, 3600, Text("The limit is 600 registrations an hour from one address.")
)


def open_tournament(key: str) -> Tournament:
    tournament = tournament_at(key)
    timezone.activate(tournament.club.time_zone)
    return tournament


@require_safe
def page(request: HttpRequest, key: str, part: str) -> HttpResponse:
    tournament = open_tournament(key)
    context: dict[str, object] = {
        "tournament": tournament,
        "part": part,
        "feed": reverse(f"tournament-live-{part}", args=[key]),
        "shown": feeds.render_part(part, tournament),
    }
    if part == "standings":
        _revision, context["format"] = published(tournament, "format", render_format)
    if part == "projector":
        link = link_with_code(request, tournament.get_absolute_url())
        context |= {"theme": "dark", "link": link, "only_this_machine": not shareable_origin(request)}
    elif part == "about" or (part == "seats" and not invitation_to(tournament).has_begun):
        context["share"] = share_invitation(request, tournament)
    else:
        context["share"] = Share(
            request, lambda: tournament_card(tournament), reverse("tournament-standings", args=[key])
        )
    return render(request, f"tournaments/public/{part}.html", context)


@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    return picture_of(request, lambda: tournament_card(open_tournament(key)))


def share_invitation(request: HttpRequest, tournament: Tournament) -> Share:
    return Share(request, lambda: invitation_card(tournament), tournament.get_absolute_url())


@require_safe
def invitation_picture(request: HttpRequest, key: str) -> HttpResponse:
    return picture_of(request, lambda: invitation_card(open_tournament(key)))


@require_safe
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    tournament = open_tournament(key)
    file = calendar_file(tournament, shareable_url(request, tournament.get_absolute_url()))
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename="tournament.ics")}
    return HttpResponse(file, content_type="text/calendar; charset=utf-8", headers=headers)


@require_safe
def rules(request: HttpRequest, key: str) -> HttpResponse:
    tournament = open_tournament(key)
    return our_rules(request, read_rules(tournament.options), back=tournament.get_absolute_url(), whose=tournament.name)


@require_safe
def live(request: HttpRequest, key: str, part: str) -> HttpResponse:
    return feeds.PARTS[part].response(tournament_at(key).key)


@require_safe
def export(request: HttpRequest, key: str, name: str, file_type: FileType) -> HttpResponse:
    return results_download(open_tournament(key), name, file_type)
