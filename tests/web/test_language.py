import pytest

from rangecard.web.language import preferred


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("ru-RU,ru;q=0.9,en-US;q=0.8", "ru"),
        ("de-DE, ja;q=0.4, en;q=0.3", "ja"),
        ("en;q=0.5,JA-jp", "ja"),
        ("ru,en", "ru"),
        ("ru;q=0", "en"),
        ("rue", "en"),
        ("*", "en"),
        (";;,q=", "en"),
        ("", "en"),
    ],
)
def test_the_browsers_best_wish_wins(header, language):
    assert preferred(header) == language


def test_a_choice_beats_the_browser_and_is_remembered(client):
    client.headers["Accept-Language"] = "ja"
    assert '<html lang="ja">' in client.get("/dice").text
    assert '<html lang="ru">' in client.get("/?lang=ru", follow_redirects=True).text
    assert '<html lang="ru">' in client.get("/dice").text
