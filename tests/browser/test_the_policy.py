from playwright.sync_api import expect

from tests.browser.conftest import REPORT_BREACHES


def test_the_api_reference_works_under_the_policy(phone, site):
    page = phone.open(site.url + "/api/v1/docs/").page
    page.get_by_role("link", name="clubs", exact=True).tap()
    page.locator(".opblock-summary-control", has_text="/api/v1/me/").tap()
    page.get_by_role("button", name="Try it out").tap()
    page.get_by_role("button", name="Execute").tap()
    expect(page.locator(".live-responses-table")).to_contain_text("401")


def test_a_script_slipped_into_a_page_does_not_run_and_is_noticed(browser, site):
    with browser.new_context() as context:
        context.add_init_script(REPORT_BREACHES)
        page = context.new_page()
        page.goto(site.url)
        with context.expect_event("weberror") as breach:
            page.evaluate("""document.body.insertAdjacentHTML("beforeend", "<svg><svg onload='window.ran = 1'>")""")
        assert "script-src" in breach.value.error.message
        assert page.evaluate("window.ran") is None
