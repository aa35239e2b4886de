from django.contrib.auth.views import LogoutView
from django.urls import include, path

from clubs.pages import account, club, jobs, members, passwords, share_link, signing_in

_in_a_club = [
    path("more/", club.more, name="club-more"),
    path("settings/", club.club_settings, name="club-settings"),
    path("delete/", club.delete_club, name="delete-club"),
    path("audit/", club.audit, name="club-audit"),
    path("share/", share_link.share_link, name="share-link"),
    path("share/replace/", share_link.replace, name="replace-share-link"),
    path("share/revoke/", share_link.revoke, name="revoke-share-link"),
    path("jobs/try-again/", jobs.try_again, name="try-job-again"),
    path("members/", members.invite, name="members"),
    path("members/<id:member_id>/", members.one_member, name="member"),
    path("members/<id:member_id>/hand-over/", members.hand_over, name="hand-over"),
    path("members/<id:member_id>/remove/", members.remove, name="remove-member"),
    path("leave/", members.leave, name="leave-club"),
    path("invitations/<id:invitation_id>/revoke/", members.revoke_invitation, name="revoke-invitation"),
]

urlpatterns = [
    path("sign-in/", signing_in.sign_in, name="sign-in"),
    path("sign-up/", signing_in.sign_up, name="sign-up"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("join/<slug:key>/", signing_in.join, name="join"),
    path("forgotten-password/", passwords.forgotten, name="forgotten-password"),
    # The token comes first, which is the part of a path that the log masks.
    path("reset/<slug:token>/<slug:uidb64>/", passwords.ResetPassword.as_view(), name="reset-password"),
    path("account/", account.account, name="account"),
    path("account/password/", passwords.change_password, name="change-password"),
    path("account/email/", account.email, name="account-email"),
    path("account/tokens/", account.tokens, name="tokens"),
    path("account/tokens/<id:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("clubs/new/", club.new_club, name="new-club"),
    path("c/<slug>/", include(_in_a_club)),
]
