#!/bin/sh
# Double-click this, or choose "Run as a program". Set ADRENATRAY_IN_WINDOW to stay in the present terminal.
cd "$(dirname "$0")" || exit 1

# The first start installs for a few minutes, which should be seen.
if [ ! -t 1 ] && [ -z "$ADRENATRAY_IN_WINDOW" ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in "x-terminal-emulator -e" "xdg-terminal-exec" "konsole -e" "gnome-terminal --" \
    "xfce4-terminal -x" "mate-terminal -x" "xterm -e"; do
    if command -v "${terminal%% *}" >/dev/null; then
      exec $terminal sh scripts/start.sh "$@"
    fi
  done
fi
exec sh scripts/start.sh "$@"
