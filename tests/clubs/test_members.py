import pytest

from clubs.access import visit_of
from clubs.services import members
from clubs.services.invitations import invite
from common.refusals import Conflict, Forbidden, Missing, Refusal
from tests.club_builders import Society


def id_of(society, who):
    return society.users[who].memberships.get().pk


def test_of_two_owners_who_demote_each_other_at_once_one_stays(aces):
    aces.club.memberships.filter(role="organiser").update(role="owner")
    stale = aces.by("owner")  # let in before the other's change was committed
    members.change_role(by=visit_of(aces.club, aces.users["organiser"]), member_id=id_of(aces, "owner"), role="member")
    with pytest.raises(Forbidden):
        members.change_role(by=stale, member_id=id_of(aces, "organiser"), role="member")
    with pytest.raises(Forbidden):
        members.remove_member(by=stale, member_id=id_of(aces, "member"))


def test_the_last_owner_cannot_step_down_or_hand_over_to_themselves(aces):
    with pytest.raises(Conflict):
        members.change_role(by=aces.by("owner"), member_id=id_of(aces, "owner"), role="organiser")
    with pytest.raises(Refusal, match="other than yourself"):
        members.hand_over(by=aces.by("owner"), member_id=id_of(aces, "owner"))


def test_losing_a_role_revokes_the_links_that_would_give_it_back(aces):
    for role in ("member", "organiser", "owner"):
        invite(by=aces.by("owner"), data={"role": role})
    members.hand_over(by=aces.by("owner"), member_id=id_of(aces, "member"))
    assert set(aces.club.invitations.values_list("role", flat=True)) == {"member", "organiser"}
    members.leave(by=aces.by("organiser"))
    assert aces.club.invitations.get().role == "member"


def test_an_owner_cannot_reach_another_clubs_member(aces):
    with pytest.raises(Missing):
        members.remove_member(by=aces.by("owner"), member_id=id_of(Society("kings"), "member"))
