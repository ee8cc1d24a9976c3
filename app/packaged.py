"""Where the packaged program starts. A double click gives it no arguments, and means the real table."""

import os
import sys

from adrenatray.app.cli import main


def give_back_the_library_path() -> None:
    """PyInstaller points it at our own libraries, with which the browser and esptool would not start."""
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    else:
        os.environ.pop("LD_LIBRARY_PATH", None)


if __name__ == "__main__":
    give_back_the_library_path()
    was_double_clicked = len(sys.argv) == 1
    try:
        main()
    except SystemExit as ending:
        if ending.code and was_double_clicked and sys.stdin and sys.stdin.isatty():
            input("Press Enter to close this window.")
        raise
