from django.urls import path

from clubs.api import clubs, members

urlpatterns = [
    path("me/", clubs.Me.as_view()),
    path("join/", clubs.Join.as_view()),
    path("clubs/", clubs.Clubs.as_view()),
    path("clubs/<slug>/", clubs.OneClub.as_view()),
    path("clubs/<slug>/audit/", clubs.Audit.as_view()),
    path("clubs/<slug>/members/", members.Members.as_view()),
    path("clubs/<slug>/members/<id:id>/", members.OneMember.as_view()),
    path("clubs/<slug>/members/<id:id>/hand-over/", members.HandOver.as_view()),
    path("clubs/<slug>/invitations/", members.Invitations.as_view()),
    path("clubs/<slug>/invitations/<id:id>/", members.OneInvitation.as_view()),
]
