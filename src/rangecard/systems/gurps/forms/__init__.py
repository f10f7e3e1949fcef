"""What users type: the flat shot and the commands. Each is turned into the model before a rule sees it."""
