"""The command line. Each command imports what it needs when it runs, so that `resolve` starts at once."""

import json
import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from adrenatray.app.hosting.options import USUAL_PORT, Options
from adrenatray.core import VERSION
from adrenatray.core.errors import BadInput

app = typer.Typer(
    help="A smart dice tray for games played at a real table. With no command, it runs `serve`.",
    add_completion=False,
    rich_markup_mode=None,
)
dial = typer.Typer(help="Work with dials.", rich_markup_mode=None)
app.add_typer(dial, name="dial")

Port = Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")]
NoBrowser = Annotated[bool, Option("--no-browser", help="Don't open a browser.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON lines only.")]
GameKey = Annotated[str | None, Option(help="chronicles (the default), outbreak, board or free.")]
DiceSet = Annotated[str, Option(metavar="SET", help="pips, numerals, d10, mixed, polyhedral, or one you have taught.")]


class Condition(StrEnum):
    hindering = "hindering"
    impairing = "impairing"


class Phase(StrEnum):
    mission = "mission"
    shelter = "shelter"


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"Adrenatray {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, Option("--version", callback=_show_version, help="Show the version and exit.")] = False,
) -> None:
    pass


@app.command()
def demo(game: GameKey = None, port: Port = USUAL_PORT, no_browser: NoBrowser = False) -> None:
    """Try a table with a simulated camera and dials."""
    from adrenatray.app.hosting import server

    server.serve(Options(port, not no_browser, game, demo=True))


@app.command()
def serve(
    camera: Annotated[
        str | None, Option(metavar="SOURCE", help="A camera's name or number, a stream URL or a video.")
    ] = None,
    campaign: Annotated[str | None, Option(help="Open or start this one, instead of the last played.")] = None,
    game: GameKey = None,
    dice: Annotated[str | None, Option(metavar="SET", help="numerals, say, or a set you have taught.")] = None,
    dial_port: Annotated[list[str] | None, Option(help="Also look for a dial on this serial port. May repeat.")] = None,
    lan: Annotated[
        bool | None, Option("--lan/--no-lan", help="Let phones and a TV join, or not, for this run.")
    ] = None,
    no_bluetooth: Annotated[bool, Option("--no-bluetooth", help="Leave the radio alone.")] = False,
    restore_backup: Annotated[bool, Option("--restore-backup", help="Go back to the last automatic backup.")] = False,
    port: Port = USUAL_PORT,
    no_browser: NoBrowser = False,
) -> None:
    """Run the real table."""
    from adrenatray.app.hosting import server

    ports = dial_port or []
    server.serve(
        Options(port, not no_browser, game, campaign, camera, dice, ports, lan, not no_bluetooth, restore_backup)
    )


@app.command()
def read(
    photos: Annotated[list[str], Argument(metavar="PHOTO...", help="Files, folders or wildcards.")],
    dice: DiceSet = "pips",
    as_json: AsJson = False,
    marked: Annotated[Path | None, Option(metavar="FOLDER", help="Write marked-up pictures here.")] = None,
    same_camera: Annotated[
        bool, Option("--same-camera", help="One fixed camera took them, in this order: learn from each for the next.")
    ] = False,
) -> None:
    """Read the dice in photos."""
    from adrenatray.app import reading

    if not reading.read(photos, dice, as_json, marked, same_camera):
        raise typer.Exit(2)


@app.command()
def watch(source: str, dice: DiceSet = "pips", as_json: AsJson = False) -> None:
    """Report each throw that a camera, a stream or a video shows."""
    from adrenatray.app import reading

    reading.watch(source, dice, as_json)


@app.command()
def teach(
    name: Annotated[str, Argument(metavar="SET")],
    labels: Annotated[Path, Argument(metavar="LABELS.jsonl")],
    base: Annotated[str | None, Option(help="To build on: pips, numerals, d10, mixed or polyhedral.")] = None,
) -> None:
    """Learn a dice set from labelled photos."""
    from adrenatray.app import reading

    reading.teach(name, labels, base)


@app.command()
def resolve(
    ordinary: Annotated[str, Option(metavar="6,1,4", help="Faces after any reroll: 6 is a Molotov, 1 a Head.")],
    mastery: Annotated[str, Option(metavar="5,2")] = "",
    force: Annotated[int, Option(min=0)] = 0,
    threshold: Annotated[int, Option(min=2, max=6, help="4, or the weapon's Accuracy.")] = 4,
    condition: Annotated[Condition | None, Option(case_sensitive=False)] = None,
    stress: Annotated[int, Option(min=0)] = 0,
    max_stress: Annotated[int | None, Option(min=0, help="Without it, Stress is no limit.")] = None,
    phase: Annotated[Phase, Option(case_sensitive=False)] = Phase.mission,
    as_json: AsJson = False,
) -> None:
    """Work out one Chronicles roll."""
    from adrenatray.core.chronicles import action

    if max_stress is not None and stress > max_stress:
        raise BadInput(f"--stress {stress} is above --max-stress {max_stress}")
    result = action.resolve(
        _faces("--ordinary", ordinary, action.SET_SIZE),
        _faces("--mastery", mastery, action.SET_SIZE),
        force=force,
        threshold=threshold,
        flips=action.FLIPS[condition] if condition else 0,
        stress_left=None if max_stress is None else max_stress - stress,
        mission=phase is Phase.mission,
    )
    found = {
        "successes": result.successes,
        "heads": result.heads,
        "forceable": result.forceable,
        "trouble": result.trouble,
        "stress_gained": len(result.forced),
        "adrenaline_gained": result.adrenaline,
        "quality": result.quality,
    }
    print(
        json.dumps(found) if as_json else "\n".join(f"{key.replace('_', ' ')}: {value}" for key, value in found.items())
    )


@app.command()
def doctor() -> None:
    """List cameras, ports and Bluetooth, with the cure for each problem."""
    from adrenatray.app import doctor

    doctor.examine()


@dial.command()
def install(
    port: Annotated[str | None, Option(help="Needed only if several boards are plugged in.")] = None,
    board: Annotated[str | None, Option(help="m5dial or pico; told from the USB id if left out.")] = None,
    edges_per_click: Annotated[int, Option(min=1, max=4, help="Try 2 if it takes two clicks to count one.")] = 4,
    reverse: Annotated[bool, Option("--reverse", help="If clockwise counts down.")] = False,
    flip: Annotated[bool, Option("--flip", help="If the picture is upside down, or the ring fills backwards.")] = False,
    leds: Annotated[int, Option(min=4, max=60, help="In the Pico's ring.")] = 16,
) -> None:
    """Put the firmware on a board that runs MicroPython."""
    from adrenatray.firmware_bridge import install

    print(install.install(port, board, install.Build(edges_per_click, reverse, flip, leds)).words)


def _faces(option: str, text: str, most: int) -> list[int]:
    words = re.findall(r"[^,\s]+", text)
    if wrong := next((word for word in words if not re.fullmatch("[1-6]", word)), None):
        raise BadInput(f"{option}: {wrong[:20]!r} is not a face; give 1 to 6, separated by commas")
    if len(words) > most:
        raise BadInput(f"{option}: a roll has at most {most} of these dice, not {len(words)}")
    return [int(word) for word in words]


def main() -> None:
    """Bad input of any kind is one line on standard error, and exit status 2."""
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        sys.exit(app(sys.argv[1:] or ["serve"], prog_name="adrenatray", standalone_mode=False))
    except BrokenPipeError:
        sys.exit(1)
    except (BadInput, OSError) as error:
        message = str(error)
    except typer.Abort:
        sys.exit(130)
    except Exception as error:
        if not hasattr(error, "format_message"):  # Typer has no public name for its usage errors
            raise
        message = error.format_message()
    print(f"adrenatray: {' '.join(message.split())}", file=sys.stderr)
    sys.exit(2)
