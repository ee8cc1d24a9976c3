#!/bin/sh
cd "$(dirname "$0")" || exit 1
ADRENATRAY_IN_WINDOW=1 exec sh "Start on Linux.sh" "$@"
