"""Lets a page that waits for a job say that it was set aside."""

from django import template

from clubs.models import Club, Job
from clubs.pages.jobs import ticket_for

register = template.Library()


@register.simple_tag
def set_aside(task: str, argument: int) -> Job | None:
    """Use it as `{% set_aside "draw" round.pk as job %}`, and then include `clubs/_set_aside.html`."""
    return Job.objects.filter(task=task, argument=argument, set_aside=True).first()


@register.filter
def ticket(job: Job, club: Club) -> str:
    return ticket_for(job, club)
