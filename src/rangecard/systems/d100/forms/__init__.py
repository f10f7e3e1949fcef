"""What users type: the flat shot, the commands, and how a character fills them in."""
