"""What an answer shows: the questions worth asking, a rolled result, and a unit's status."""
