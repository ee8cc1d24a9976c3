"""Where the packaged program starts. A double click gives it no arguments, and means the real table."""

import sys

from adrenatray.app.cli import main

if __name__ == "__main__":
    was_double_clicked = len(sys.argv) == 1
    if was_double_clicked:
        sys.argv.append("serve")
    try:
        main()
    except SystemExit as ending:
        if ending.code and was_double_clicked and sys.stdin and sys.stdin.isatty():
            input("Press Enter to close this window.")
        raise
