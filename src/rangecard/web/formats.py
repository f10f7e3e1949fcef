"""What `?format=` can ask for."""

USUAL_FORMATS = ("json", "text", "bbcode", "markdown", "view")
SQLITE = "application/vnd.sqlite3"

MEDIA_TYPES = {
    "json": "application/json",
    "view": "application/vnd.rangecard.view+json",
    "csv": "text/csv",
    **dict.fromkeys(("text", "bbcode", "markdown", "toml"), "text/plain"),
}
