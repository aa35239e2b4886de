"""An account's own page: its clubs, its e-mail address and its personal tokens."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from clubs.models import User
from clubs.pages.access import account_page
from clubs.pages.fields import email_field, password_field
from clubs.services import accounts
from clubs.services.members import memberships_of
from common import limits
from common.editing import EditForm
from common.forms import Form, posted, render_form


class TokenForm(Form):
    name = forms.CharField(label=gettext_lazy("What the token is for"))


class EmailForm(EditForm):
    email = email_field()
    password = password_field()  # whoever sets the address can reset the password


@account_page
def account(request: HttpRequest, user: User) -> HttpResponse:
    context = {"memberships": memberships_of(user), "has_mail": settings.HAS_MAIL}
    return render(request, "accounts/account.html", context)


@never_cache
@account_page
def tokens(request: HttpRequest, user: User) -> HttpResponse:
    form, token = TokenForm(posted(request)), None
    if form.is_valid():
        with form.showing_refusals():
            token = accounts.make_token(user=user, name=form.cleaned_data["name"])
            form = TokenForm()
    return render_form(request, "accounts/tokens.html", form, new_token=token, tokens=user.tokens.order_by("-pk"))


@require_POST
@account_page
def revoke_token(request: HttpRequest, user: User, token_id: int) -> HttpResponse:
    accounts.revoke_token(user=user, token_id=token_id)
    messages.success(request, _("The token no longer works."))
    return redirect("tokens")


@sensitive_post_parameters()
@account_page
def email(request: HttpRequest, user: User) -> HttpResponse:
    if not settings.HAS_MAIL:
        raise Http404
    form = EmailForm(posted(request), initial={"email": user.email})
    if form.is_valid():
        with form.showing_refusals():
            password = form.cleaned_data["password"]
            accounts.confirm_password(user=user, password=password, address=limits.address_of(request))
            if form.is_changed("email"):
                accounts.set_email(user=user, email=form.cleaned_data["email"])
            messages.success(request, _("Saved."))
            return redirect("account")
    return render_form(request, "accounts/form.html", form, title=_("E-mail"), action=_("Save"))
