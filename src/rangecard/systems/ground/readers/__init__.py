"""Readers of the wargame's own files."""
