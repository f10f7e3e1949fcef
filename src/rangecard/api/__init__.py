"""The library's public face, which the command line and the server both use. `rangecard` itself re-exports it."""
