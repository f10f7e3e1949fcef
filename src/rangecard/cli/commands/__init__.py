"""One module a command. Each has `COMMAND`, and is imported only when it is run or listed."""
