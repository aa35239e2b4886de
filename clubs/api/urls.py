from django.urls import path

from clubs.api import clubs, members, share_link

urlpatterns = [
    path("me/", clubs.Me.as_view()),
    path("join/", clubs.Join.as_view()),
    path("clubs/", clubs.Clubs.as_view()),
    path("clubs/<str:slug>/", clubs.OneClub.as_view()),
    path("clubs/<str:slug>/audit/", clubs.Audit.as_view()),
    path("clubs/<str:slug>/share/", share_link.ShareLink.as_view()),
    path("clubs/<str:slug>/members/", members.Members.as_view()),
    path("clubs/<str:slug>/members/<id:id>/", members.OneMember.as_view()),
    path("clubs/<str:slug>/members/<id:id>/hand-over/", members.HandOver.as_view()),
    path("clubs/<str:slug>/invitations/", members.Invitations.as_view()),
    path("clubs/<str:slug>/invitations/<id:id>/", members.OneInvitation.as_view()),
]
