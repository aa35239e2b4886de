import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from clubs.people_lists import open_roster, read_pasted, read_people
from common.refusals import Refusal
from common.tabular.grid import grid_of_text
from tests.tournament_builders import Cup

SIGN_UPS = "봄 대회 명단\n\n번호,학번,소속 대학,이름 (실명)\n1,21,KAIST,민아\n2,22,-,준\n3,,,\n합계,,,2\n"


def pairs(people):
    return [(one.name, one.label) for one in people]


def test_a_club_labels_by_year_and_a_tournament_by_university():
    assert pairs(read_people(grid_of_text(SIGN_UPS))) == [("민아", "21"), ("준", "22")]
    assert pairs(read_pasted(SIGN_UPS, teams=True)) == [("민아", "KAIST"), ("준", "")]


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("1,Mina,KAIST\n2,Joon", [("Mina", "KAIST"), ("Joon", "")]),
        ("Mina\nPlayer\nJoon (SNU)", [("Mina", ""), ("Player", ""), ("Joon", "SNU")]),
        ("Last name;First name;Team name\nKim;Mina;X\n박;준;Y", [("Mina Kim", "X"), ("박준", "Y")]),
        ('NAME,phone\n"Kim, Mina",010\nNAME,phone\nJoon,011', [("Kim, Mina", ""), ("Joon", "")]),
    ],
)
def test_columns_are_found_by_their_headings_or_their_order(text, people):
    assert pairs(read_people(grid_of_text(text), teams=True)) == people


@pytest.mark.parametrize("text", ["name,team,name,team\nA,X,B,Y", "a,b,c,d\ne,f,g,h", "Cup\nA,X\nB,Y"])
def test_a_sheet_whose_names_could_be_anywhere_is_refused(text):
    with pytest.raises(Refusal, match="heading"):
        read_people(grid_of_text(text))


def test_the_worksheet_with_the_names_is_chosen(tmp_path):
    book = Workbook()
    book.active.append(["Read this first"])
    sheet = book.create_sheet()
    sheet.append(["이름", "학번"])
    sheet.append(["민아", 21])
    book.save(tmp_path / "roster.xlsx")
    assert pairs(read_people(open_roster(tmp_path / "roster.xlsx"))) == [("민아", "21")]


def test_both_pages_take_a_file_and_show_its_problems_beside_it(db, client):
    cup = Cup()
    cup.society.sign_in(client)
    for page in (cup.society.url + "players/add/", cup.url + "entrants/"):

        def send(text, page=page, **data):
            return client.post(page, {"file": SimpleUploadedFile("a.csv", text.encode("cp949")), **data})

        assert 'enctype="multipart/form-data"' in client.get(page).text
        assert send("name\nYuri\n" + "x" * 61).context["form"].errors["file"][0].startswith("Line 3:")
        assert "not both" in send(SIGN_UPS, names="Yuri").context["form"].errors["file"][0]
        assert send(SIGN_UPS).status_code in (302, 303)
    assert cup.society.club.players.get(name="민아").label == "21"
    assert [one.team for one in cup.event.entrants.values() if one.name in ("민아", "Yuri")] == ["KAIST"]


@pytest.mark.parametrize(
    "headings",
    [
        '타임스탬프,"이름\n예) 홍길동",학교',
        "타임스탬프,1. 성함을 적어 주세요. (실명),2. 소속 대학교 (예: 새봄대)",
        "타임스탬프,참가하시는 분의 이름,어느 학교에 다니나요?",
        'Timestamp,"Your name\ne.g. Kim Ari",University *',
        "Timestamp,Please enter your full name,Which university do you attend?",
    ],
)
def test_a_forms_export_gives_the_names_and_teams_under_its_questions(headings):
    text = f"{headings}\n2026. 3. 4 오후 2:10:00,가온,새봄대\n2026. 3. 4 오후 2:15:00,나리,푸른대"
    for people in (read_people(grid_of_text(text), teams=True), read_pasted(text, teams=True)):
        assert pairs(people) == [("가온", "새봄대"), ("나리", "푸른대")]


def test_times_are_never_taken_for_names():
    with pytest.raises(Refusal, match="heading"):
        read_people(grid_of_text("When,Who are you,From\n3/4/2026 14:10,Ari,X\n3/4/2026 14:15,Bo,Y"))


@pytest.mark.parametrize(
    ("line", "people"),
    [
        ("박철수, 최지우, 23", [("박철수", ""), ("최지우", "23")]),
        ("박철수, 22학번, 최지우, 23학번", [("박철수", "22학번"), ("최지우", "23학번")]),
    ],
)
def test_a_year_among_names_is_a_label_and_no_player(line, people):
    assert pairs(read_pasted(line)) == people


def test_a_line_that_only_begins_like_a_heading_is_not_dropped():
    assert len(read_pasted("Name: Ari\nName: Bo")) == 2
