"""Pictures for the campaign's album."""

import io

from PIL import Image, ImageDraw


def picture(colour="teal", size=(600, 400)):
    image = Image.new("RGB", size, colour)
    ImageDraw.Draw(image).ellipse((size[0] // 4, size[1] // 4, size[0] // 2, size[1] // 2), "white")
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def attach(server, subject, colour="teal", size=(600, 400)):
    """Returns its name."""
    response = server.gm.post("/api/album", params={"subject": subject}, content=picture(colour, size))
    assert response.status_code == 200, response.text
    return response.json()["picture"]
