import os
import subprocess
import sys
import tempfile

from benchmark import (
    accuracy,
    any_order,
    colours,
    crashes,
    doubt,
    evening,
    history,
    installing,
    latency,
    phone_camera,
    reading,
    real_table,
    scale,
    waits,
)

PARTS = {
    "accuracy": accuracy,
    "evening": evening,
    "colours": colours,
    "doubt": doubt,
    "real_table": real_table,
    "any_order": any_order,
    "reading": reading,
    "phone_camera": phone_camera,
    "latency": latency,
    "scale": scale,
    "history": history,
    "crashes": crashes,
    "waits": waits,
    "installing": installing,
}


def run_here(name: str) -> None:
    with tempfile.TemporaryDirectory() as data:
        os.environ["ADRENATRAY_DATA"] = data
        print(f"\n== {name}", flush=True)
        PARTS[name].report()


def run_each_apart(names: list[str]) -> None:
    """Or one part's memory would be counted in the next's."""
    for name in names:
        if failure := subprocess.run([sys.executable, "-m", "benchmark", name]).returncode:
            sys.exit(failure)


if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"No part called {', '.join(unknown)}; there are {', '.join(PARTS)}")
named = sys.argv[1:] or list(PARTS)
if len(named) == 1:
    run_here(named[0])
else:
    run_each_apart(named)
