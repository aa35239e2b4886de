"""The fields that the account forms share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


def username_field(**options: Any) -> forms.CharField:
    widget = forms.TextInput(AS_TYPED | {"autocomplete": "username", "autofocus": True})
    return forms.CharField(label=_("Username"), widget=widget, **options)


def password_field(autocomplete: str = "current-password", **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    options.setdefault("label", _("Password"))
    return forms.CharField(strip=False, max_length=200, widget=widget, **options)


def email_field() -> forms.EmailField:
    hint = _("Optional. Used only to reset a forgotten password.")
    return forms.EmailField(label=_("E-mail"), required=False, max_length=254, help_text=hint)
