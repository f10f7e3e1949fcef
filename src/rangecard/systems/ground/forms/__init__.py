"""The flat shot that flags and the page fill in, and what cards, advice and sheets do with it."""
