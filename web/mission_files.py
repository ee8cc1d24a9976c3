"""A Mission's file, which carries its scenes' pictures in a last table, as base64."""

import asyncio
import base64
import binascii
from typing import Any

import tomli_w

from adrenatray.core.errors import BadInput
from adrenatray.core.files import parse
from adrenatray.core.missions.writing import FACES, PICTURE_KEYS, PICTURES
from adrenatray.core.model import quoted
from adrenatray.core.state.album import MOST_PICTURES
from adrenatray.core.text.message import worded
from adrenatray.web.host import Keeping


def packed(keeping: Keeping, mission: dict[str, Any]) -> str:
    lines = {}

    def pack(name: str) -> bool:
        if jpeg := keeping.picture(name):
            lines[name] = f"{name} = '{base64.b64encode(jpeg).decode()}'\n"  # the kind of string that is read fastest
        return name in lines

    for scene in mission["scenes"]:
        for key in PICTURE_KEYS.keys() & scene.keys():
            if not pack(scene[key]):
                del scene[key]
        if FACES in scene:
            scene[FACES] = [face for face in scene[FACES] if pack(face["picture"])]
    text = tomli_w.dumps(mission, multiline_strings=True)
    return f"{text}\n[{PICTURES}]\n{''.join(lines.values())}" if lines else text


async def unpacked(keeping: Keeping, file: bytes) -> dict[str, Any]:
    """Keeps its pictures, and returns the arguments of `import_mission`."""
    try:
        text = file.decode()
    except UnicodeDecodeError as error:
        raise BadInput(worded("That file is not UTF-8 text: save it again as UTF-8")) from error
    mission = await asyncio.to_thread(parse, text)
    carried = mission.pop(PICTURES, None)
    if carried is None:
        return {"text": text}
    if not isinstance(carried, dict) or len(carried) > MOST_PICTURES:
        raise BadInput(worded("The pictures of a Mission are a table of at most {most}", most=MOST_PICTURES))
    names = {label: await keeping.add_picture(_decoded(label, each)) for label, each in carried.items()}
    return {"text": tomli_w.dumps(mission), "pictures": names}


def _decoded(label: str, written: Any) -> bytes:
    try:
        return base64.b64decode(written)
    except (binascii.Error, TypeError, ValueError) as error:
        raise BadInput(worded("The picture {name} in that file is damaged", name=quoted(label))) from error
