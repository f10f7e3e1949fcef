"""What a person does on the fight pages."""

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
UNFOLD = "place => place.querySelectorAll('details').forEach((fold) => (fold.open = true))"


def opened(page):
    expect(page.locator("#report h3")).to_be_visible()
    return page


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def card(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def fill(place, **values):
    """Opens whatever each field is folded under."""
    for name, value in values.items():
        control = place.locator(f"[name={name}]").first
        control.evaluate("at => { while ((at = at.parentElement.closest('details'))) at.open = true }")
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(value)
        else:
            control.fill(value)
