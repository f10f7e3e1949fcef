"""What users are told about an attack, a character and its state."""
