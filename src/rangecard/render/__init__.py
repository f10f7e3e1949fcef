"""Wording, language and markup, applied last: terminal, plain text, BBCode, Markdown and JSON."""
