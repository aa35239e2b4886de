import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from spreadsheets.models import Import
from spreadsheets.services import uploads
from tests.club_builders import Society
from tests.import_builders import run_jobs, totals, undated

pytestmark = pytest.mark.django_db

SHEET = undated(0, 1, 2, header="Mina,Joonie,Sora,Hyun,Dami")


@pytest.fixture
def society():
    return Society()


def send_file(society, client, content):
    headers = {"Authorization": f"Bearer {society.token('organiser')}"}
    return client.post("/api/v1/clubs/aces/imports/", {"file": SimpleUploadedFile("a.csv", content)}, headers=headers)


def test_a_large_sheet_is_read_in_the_background_matched_imported_and_undone(society, client, monkeypatch):
    monkeypatch.setattr(uploads, "READ_AT_ONCE", 10)
    created = send_file(society, client, SHEET.encode()).json()
    path = f"imports/{created['id']}/"
    assert (created["state"], society.api(client, "POST", f"{path}start/").status_code) == ("reading", 409)
    run_jobs()
    joonie = society.api(client, "GET", path).json()["preview"]["people"][1]
    assert (joonie["player"], joonie["suggestions"], joonie["total"]) == (None, ["Joon"], 3)

    society.api(client, "PATCH", path, {"names": {joonie["key"]: "Joon"}, "day": "2024-05-05"})
    assert [society.api(client, "POST", f"{path}start/").json()["state"] for _ in range(2)] == ["storing"] * 2
    run_jobs()
    assert (totals(society.club)["Joon"], str(society.club.games.get().played_on)) == ((3, 3), "2024-05-05")
    assert society.api(client, "GET", "imports/").json()["results"][0]["deals_added"] == 3
    assert society.api(client, "POST", f"{path}undo/").json()["state"] == "undone"
    assert totals(society.club) == {}


def test_two_columns_of_one_game_cannot_be_one_player(society, client):
    path = f"imports/{society.api(client, 'POST', 'imports/', {'text': SHEET}).json()['id']}/"
    society.api(client, "PATCH", path, {"names": {"Joonie": "Mina"}})
    [error] = society.api(client, "POST", f"{path}start/").json()["errors"]
    assert (error["field"], error["code"]) == ("names.Joonie", "seated_twice")


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7", b"PK\x03\x04broken"])
def test_what_is_not_a_sheet_is_refused_and_not_kept(society, client, content, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    assert send_file(society, client, content).status_code == 400
    assert (Import.objects.exists(), list(tmp_path.glob("imports/*"))) == (False, [])


@pytest.mark.parametrize("junk", [7, ["x"], "\0", {"\0": "x"}, {"0": [1], "Mina": {}}, {"Mina": "\ud800"}])
def test_junk_in_a_choice_is_refused_and_changes_nothing(society, client, junk):
    before = society.api(client, "POST", "imports/", {"text": SHEET}).json()
    path = f"imports/{before['id']}/"
    for field in ("worksheet", "layout", "roles", "answers", "names", "rules", "day"):
        assert society.api(client, "PATCH", path, {field: junk}).status_code == 400, field
    assert society.api(client, "GET", path).json() == before
