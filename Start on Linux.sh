#!/bin/sh
# Double-click this, or choose "Run as a program". Set ADRENATRAY_IN_WINDOW to stay in the present terminal.
cd "$(dirname "$0")" || exit 1

# The first start installs for a few minutes, which should be seen.
if [ ! -t 1 ] && [ -z "$ADRENATRAY_IN_WINDOW" ] && command -v x-terminal-emulator >/dev/null; then
  ADRENATRAY_IN_WINDOW=1 exec x-terminal-emulator -e ./"$(basename "$0")" "$@"
fi

for python in python3 python3.14 python3.13 python3.12 python3.11; do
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
