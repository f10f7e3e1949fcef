"""Characters from GURPS Character Sheet files. `gurps/reader.py` checks the file, and only then imports this."""
