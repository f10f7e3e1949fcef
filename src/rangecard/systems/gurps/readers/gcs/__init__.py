"""Characters from GURPS Character Sheet files. `reader.py` checks the file, and only then imports this."""
