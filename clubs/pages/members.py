"""One member's role and removal, and the links that invite more. The list of members is in `roster`."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from clubs.access import Visit
from clubs.models import Role, User
from clubs.pages.access import club_page
from clubs.services import invitations, members
from clubs.services.players import claimed_by
from common.addresses import link_with_code, shareable_origin
from common.editing import EditForm
from common.forms import Form, posted, render_form

owners_page = club_page(read=Role.OWNER, write=Role.OWNER)


class RoleForm(Form):
    role = forms.ChoiceField(
        label=gettext_lazy("Role in the club"),
        help_text=gettext_lazy(
            "Members keep score. Organisers also correct games and manage players and seasons. "
            "Owners also manage members and settings."
        ),
        choices=Role.choices,
        widget=forms.RadioSelect,
        initial=Role.MEMBER,
    )


class ChangeRoleForm(EditForm, RoleForm):
    pass


class InvitationForm(RoleForm):
    days = forms.TypedChoiceField(
        label=gettext_lazy("The link works for"),
        choices=[(7, gettext_lazy("A week")), (30, gettext_lazy("A month")), (365, gettext_lazy("A year"))],
        coerce=int,
        widget=forms.RadioSelect,
        initial=invitations.USUAL_DAYS,
    )


@club_page(read=Role.MEMBER, write=Role.OWNER)
def invite(request: HttpRequest, visit: Visit) -> HttpResponse:
    """This address used to list the members too, so it leads the others to the club's people."""
    if not visit.owns:
        return redirect("players", visit.slug)
    form = InvitationForm(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            invitations.invite(by=visit, data=form.cleaned_data)
            return redirect("members", visit.club.slug)
    shown = invitations.open_invitations(visit.club)
    return render_form(
        request,
        "clubs/invitations.html",
        form,
        links=[(invitation, link_with_code(request, invitations.path_of(invitation))) for invitation in shown],
        only_this_machine=shareable_origin(request) is None,
    )


@owners_page
@require_POST
def revoke_invitation(request: HttpRequest, visit: Visit, invitation_id: int) -> HttpResponse:
    invitations.revoke_invitation(by=visit, invitation_id=invitation_id)
    messages.success(request, _("The link no longer works."))
    return redirect("members", visit.club.slug)


@owners_page
def one_member(request: HttpRequest, visit: Visit, member_id: int) -> HttpResponse:
    member = members.find_member(visit.club, member_id)
    form = ChangeRoleForm(posted(request), initial={"role": member.role})
    if form.is_valid():
        with form.showing_refusals():
            if form.changes():
                members.change_role(by=visit, member_id=member_id, role=form.cleaned_data["role"])
            messages.success(request, _("Saved."))
            return redirect("players", visit.club.slug)
    return render_form(request, "clubs/member.html", form, member=member, player=claimed_by(visit.club, member.user))


@owners_page
def hand_over(request: HttpRequest, visit: Visit, member_id: int) -> HttpResponse:
    name = {"name": members.find_member(visit.club, member_id).user.username}
    form = Form(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            members.hand_over(by=visit, member_id=member_id)
            messages.success(request, _("%(name)s became an owner.") % name)
            return redirect("players", visit.club.slug)
    intro = _("%(name)s becomes an owner, and you stay on as an organiser. Only an owner can change that back.") % name
    back = reverse("players", args=[visit.slug])
    return render_form(request, "clubs/form.html", form, title=_("Hand the club over"), intro=intro, back=back)


@owners_page
def remove(request: HttpRequest, visit: Visit, member_id: int) -> HttpResponse:
    member = members.find_member(visit.club, member_id)
    if member.user == visit.user:
        return redirect("leave-club", visit.club.slug)
    form, name = Form(posted(request)), {"name": member.user.username}
    if form.is_valid():
        with form.showing_refusals():
            members.remove_member(by=visit, member_id=member_id)
            messages.success(request, _("Removed %(name)s from the club.") % name)
            return redirect("players", visit.club.slug)
    intro = _("%(name)s will no longer be a member. To keep them out, also revoke any invitation link that they have.")
    return _confirm_removal(request, visit, form, member.user, title=_("Remove from the club"), intro=intro % name)


@club_page(read=Role.MEMBER, write=Role.MEMBER)
def leave(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = Form(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            members.leave(by=visit)
            messages.success(request, _("You have left the club."))
            return redirect("account")
    intro = _("To come back you will need an invitation link.")
    return _confirm_removal(request, visit, form, visit.user, title=_("Leave the club"), intro=intro)


def _confirm_removal(request: HttpRequest, visit: Visit, form: Form, user: User | None, **words: str) -> HttpResponse:
    return render_form(
        request,
        "clubs/member_removal.html",
        form,
        player=claimed_by(visit.club, user),
        leaving=user == visit.user,
        back=reverse("players", args=[visit.slug]),
        danger=True,
        **words,
    )
