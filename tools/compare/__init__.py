"""Puts the same questions to the release and to this checkout, and compares the JSON of their answers.

`cases/` makes the questions inside the release's own process, and `calls.py` asks them of either.
`values.py` compares two answers, and `corrections.py` lists the differences that are meant.
"""
