#!/bin/sh
# Finds a Python and starts the table, in a window that a launcher has opened.
# Some terminals split a command at its spaces, so this file's name has none.

for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    "$python" run.py serve "$@" && exit
    echo "Press Enter to close this window."
    read -r _
    exit 1
  fi
done
echo "Adrenatray needs Python 3.11 or newer. Install it (on a Mac, from python.org), and start this again."
read -r _
exit 1
