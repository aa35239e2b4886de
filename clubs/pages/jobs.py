"""Trying again a background job that was set aside."""

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs import jobs
from clubs.access import Visit
from clubs.models import Club, Job, Role
from clubs.pages.access import club_page
from clubs.pages.signing_in import onward_path
from common.refusals import Missing, Problem
from common.text import Text


def ticket_for(job: Job, club: Club) -> str:
    """A job does not know its club. The page that shows it does, and vouches for that with this signature."""
    return _signer(club).sign_object([job.task, job.argument])


@club_page(read=Role.ORGANISER)
@require_POST
def try_again(request: HttpRequest, visit: Visit) -> HttpResponse:
    try:
        task, argument = _signer(visit.club).unsign_object(request.POST.get("job", ""))
    except signing.BadSignature:
        message = Text("This club has no such job. Go back and reload the page.")
        raise Missing(Problem(None, "job_not_found", message)) from None
    jobs.try_again(task, argument)
    messages.success(request, _("It is being tried again."))
    return redirect(onward_path(request) or visit.club)


def _signer(club: Club) -> signing.Signer:
    return signing.Signer(salt=f"job of club {club.pk}")
