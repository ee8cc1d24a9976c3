import os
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

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"No part called {', '.join(unknown)}; there are {', '.join(PARTS)}")
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as data:
        os.environ["ADRENATRAY_DATA"] = data
        print(f"\n== {name}", flush=True)
        PARTS[name].report()
