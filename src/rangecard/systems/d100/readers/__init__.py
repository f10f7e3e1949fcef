"""The game's own files: character sheets typed as free text."""
