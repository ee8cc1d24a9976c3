"""The module for Foundry VTT, as the zip that people install."""

import io
import zipfile
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Response

router = APIRouter()
_MODULE = Path(__file__).parents[2] / "integrations" / "foundry"
_FOLDER = "adrenatray"  # Foundry finds a module by a folder that is named as its id


@router.get("/foundry/adrenatray.zip")
async def module() -> Response:
    return Response(_zipped(), media_type="application/zip")


@cache
def _zipped() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(_MODULE.iterdir()):
            archive.write(path, f"{_FOLDER}/{path.name}")
    return packed.getvalue()
