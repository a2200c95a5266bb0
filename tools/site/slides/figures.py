"""A tall figure would be too small on a wide slide, so its rows of panels get a slide each."""

import base64
import io

import numpy as np
from PIL import Image

PNG = "data:image/png;base64,"
TALLEST = 760  # pixels; the labels of a taller figure come out under 15 pixels high on a slide


def rows_of(source: str) -> list[str]:
    """An image's address; or those of its halves, if it is tall and has a blank band to cut at."""
    if not source.startswith(PNG):
        return [source]
    image = Image.open(io.BytesIO(base64.b64decode(source.removeprefix(PNG))))
    width, height = image.size
    is_blank = np.asarray(image.convert("L")).min(axis=1) > 240
    # The widest band near the middle parts the rows; narrower ones part an axis from its label.
    edges = np.flatnonzero(np.diff(is_blank, prepend=False, append=False)).reshape(-1, 2)
    bands = [(end - top, end) for top, end in edges if 0.4 * height < end < 0.6 * height]
    if height <= TALLEST or not bands:
        return [source]
    depth, end = max(bands)
    cut = int(end - depth // 2)
    return [_address(image.crop((0, top, width, low))) for top, low in [(0, cut), (cut, height)]]


def _address(image: Image.Image) -> str:
    file = io.BytesIO()
    image.save(file, "png")
    return PNG + base64.b64encode(file.getvalue()).decode()
