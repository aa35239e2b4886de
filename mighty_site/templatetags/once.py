"""Takes the place of Django's `csrf_token` tag, so that no form can be left without its one-time key."""

import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html, format_html_join

from mighty_site.repeats.keys import FORM_FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """A view adds hidden fields of its own to every form of its page by setting `request.carried_by_forms`."""
    carried = getattr(context.get("request"), "carried_by_forms", {}) | {FORM_FIELD: secrets.token_urlsafe(16)}
    fields = format_html_join("", '<input type="hidden" name="{}" value="{}">', carried.items())
    return format_html("{}{}", CsrfTokenNode().render(context), fields)
