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
