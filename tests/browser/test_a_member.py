"""A member's morning after, from an invitation to a card in the group chat."""

import io

import httpx
from PIL import Image
from playwright.sync_api import expect

from tests.browser.club import Club, sign_up
from tests.builders import facts

TABLES = (
    ["조태오", "한지우", "황시우", "류하은", "신도윤"],
    ["정다미", "권나래", "윤보라", "홍민서", "오세훈"],
    ["서은채", "박소라", "강유리", "임하늘", "문가영"],
)
NO_SHARE_SHEET = "() => { delete Navigator.prototype.share; }"
SHARE_SHEET = """() => {
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file], ...words }) => {
    const { width, height } = await createImageBitmap(file);
    window.sent = { ...words, picture: [file.type, width, height] };
  };
}"""


def two_nights(club):
    """Each deal gives its declarer 6 and the friend 3, and costs a defender 3.

    박소라 defends three times, which leaves her 13th on −9. As the friend a week later she rises to 10th on −6.
    """
    for deals, players in enumerate(TABLES, 1):
        club.play(players, *[facts()] * deals, on="2025-04-03")
    club.play(TABLES[2], facts(friend=1), on="2025-04-10")


def is_a_card(content):
    picture = Image.open(io.BytesIO(content))
    return (picture.format, picture.size) == ("PNG", (800, 400)) and len(set(picture.convert("L").tobytes())) > 50


def test_a_member_goes_from_an_invitation_to_a_card_that_an_outsider_can_open(new_phone, site):
    owner, sora, outsider = new_phone(), new_phone(permissions=["clipboard-read", "clipboard-write"]), new_phone()
    club = Club(owner, site, "president", name="한빛대 마이티")
    two_nights(club)
    owner.open(club.url).tap("More", "Invite people", "Make an invitation link")

    sora.open(owner.page.get_by_role("textbox", name="Invitation link").input_value()).tap("Sign up and join")
    sign_up(sora, "sora")
    sora.sees("Which one are you?")
    sora.fill("Find a name", "ㅂㅅㄹ")
    sora.tap("박소라")
    sora.sees("박소라 is now tied to your account.")

    standing = sora.open(site.url).page.get_by_role("region", name="My standing")
    expect(standing.locator("b")).to_have_text(["박소라", "10th ▲3", "−6", "+3"])
    expect(standing).to_be_in_viewport(ratio=1)

    sora.tap("Ranking")
    mine = sora.page.get_by_role("row", name="박소라")
    expect(sora.page.locator("tr:has(+ [aria-current])")).not_to_be_in_viewport(ratio=0.5)
    expect(mine).to_be_in_viewport(ratio=0.99)
    row, tabs = mine.bounding_box(), sora.page.get_by_role("navigation", name="한빛대 마이티").bounding_box()
    assert round(row["y"] + row["height"]) <= round(tabs["y"])

    sora.tap("Share")
    sora.sees("ask an organiser (president) to make a share link")
    owner.open(club.url + "ranking/").tap("Share", "Make a share link")
    owner.sees("One link for the group chat")
    owner.tap("Make a share link")
    owner.sees("Copy the link")

    sora.page.reload()
    sora.page.evaluate(NO_SHARE_SHEET)
    sora.tap("Share")
    expect(sora.dialog.get_by_role("img")).to_have_js_property("naturalWidth", 800)
    expect(sora.dialog.get_by_role("button", name="Send to a chat")).to_have_count(0)
    assert is_a_card(sora.download("Save the picture"))
    sora.tap("Copy the text")
    sora.sees("Copied.")
    title, first, second, *rest, link = sora.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert (title, first, second) == ("한빛대 마이티 · All time", "1. 서은채 +24", "2. 정다미 +12")
    assert "Biggest climb: 박소라 ▲3" in rest

    sora.open(club.url + "me/").page.evaluate(SHARE_SHEET)
    sora.tap("Share", "Send to a chat")
    sent = sora.page.wait_for_function("() => window.sent").json_value()
    assert sent["picture"] == ["image/png", 800, 400]
    assert "박소라 −6" in sent["text"]

    assert outsider.open(club.url + "ranking/").page.url.startswith(site.url + "/sign-in/")
    expect(outsider.open(sent["url"]).page.get_by_role("heading", level=1)).to_have_text("박소라")
    expect(outsider.open(link).page.get_by_role("row", name="서은채")).to_contain_text("+24")
    preview = outsider.page.locator("[property='og:image']").get_attribute("content")
    assert is_a_card(httpx.get(preview, trust_env=False).content)
    outsider.tap("Home")
    outsider.sees("The latest night")
    expect(outsider.page.get_by_role("link", name="New game")).to_have_count(0)

    club.call("DELETE", "share/")
    assert {httpx.get(address, trust_env=False).status_code for address in (link, sent["url"], preview)} == {404}
