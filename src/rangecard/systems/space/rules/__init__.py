"""The rules of a volley. `attack` gives their sequence; then read `to_hit`, and then `damage`."""
