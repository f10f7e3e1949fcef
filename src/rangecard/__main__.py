"""The `rangecard` program, and `python -m rangecard`."""

import atexit
import gc
import os


def main() -> None:
    # Looking for garbage among freshly imported modules, and again on the way out, would take a third of a short run.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Pydantic would search every installed package for plugins, and rangecard has no use for any.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from rangecard.cli.main import main as command_line

    command_line()


if __name__ == "__main__":
    main()
