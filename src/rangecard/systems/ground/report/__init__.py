"""What users are told: the questions and results of an attack, and the figures of a unit."""
