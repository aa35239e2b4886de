"""Takes the place of Django's `csrf_token` tag, so that no form can be left without its one-time key."""

import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from mighty_site.repeats.keys import FORM_FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    key = secrets.token_urlsafe(16)
    return format_html('{}<input type="hidden" name="{}" value="{}">', CsrfTokenNode().render(context), FORM_FIELD, key)
