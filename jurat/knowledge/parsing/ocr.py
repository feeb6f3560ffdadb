"""Reads the text in a picture, with the models that come inside the rapidocr package."""

import math
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from PIL import Image, ImageChops, ImageFilter

from jurat.infra.errors import Misconfigured
from jurat.knowledge.parsing.composer import TextComposer, one_line
from jurat.knowledge.parsing.layout.spans import Layer, LayoutPage, LayoutSpan
from jurat.knowledge.parsing.task import ParseTask

_LEGIBLE = 0.6
_CONFIDENT = 0.85
_INK_CONTRAST = 20
_SPARSE = 0.25


@dataclass(frozen=True)
class _Found:
    corners: list[tuple[float, float]]
    """The corners of the text's box, clockwise from the top left."""
    text: str
    score: float

    @property
    def width(self) -> float:
        return math.dist(self.corners[0], self.corners[1])

    @property
    def height(self) -> float:
        return math.dist(self.corners[0], self.corners[3])


def read_into(page: LayoutPage, image: Image.Image, where: str, out: TextComposer, task: ParseTask) -> bool:
    """Adds the picture's text to the page. False if it shows something and none of that was read."""
    if _is_blank(image):
        return True
    if not task.ocr:
        return False
    with task.loading():
        engine = _engine()
    found, image = _upright_reading(engine, image.convert("RGB"), task)
    legible = [item for item in found if item.score >= _LEGIBLE and item.text]
    if not legible:
        return False
    if sum(item.width for item in legible) < 0.9 * sum(item.width for item in found):
        out.gap(f"{where} has text that OCR could not make out")
    page.layers.append(_layer(legible, image))
    return True


def _ink(image: Image.Image) -> Image.Image:
    """Returns a reduced picture that is white at edges, which a scanner's shading and specks lack."""
    grey = image.convert("L")
    grey = grey.reduce(max(1, max(grey.size) // 900))
    edges = ImageChops.difference(grey, grey.filter(ImageFilter.BoxBlur(4)))
    return edges.point(lambda level: 255 * (level >= _INK_CONTRAST))


def _is_blank(image: Image.Image) -> bool:
    return _ink(image).histogram()[255] < 40


def _islands(image: Image.Image) -> list[tuple[int, int, int, int]]:
    """Returns a box around each band of ink if the picture is mostly empty, and otherwise none."""
    ink = _ink(image)
    scale, margin = image.height / ink.height, max(ink.size) // 25
    bands: list[list[int]] = []
    for row, amount in enumerate(ink.resize((1, ink.height), Image.Resampling.BOX).tobytes()):
        if amount and bands and row - bands[-1][1] <= 2 * margin:
            bands[-1][1] = row + 1
        elif amount:
            bands.append([row, row + 1])
    boxes = []
    for top, bottom in bands:
        if bottom - top > 2 and (inked := ink.crop((0, top, ink.width, bottom)).getbbox()):
            left, right = max(0, inked[0] - margin), min(ink.width, inked[2] + margin)
            top, bottom = max(0, top - margin), min(ink.height, bottom + margin)
            boxes.append((int(left * scale), int(top * scale), int(right * scale), int(bottom * scale)))
    area = sum((right - left) * (bottom - top) for left, top, right, bottom in boxes)
    return boxes if area < _SPARSE * image.width * image.height else []


@cache
def _engine() -> Any:
    # ONNX Runtime reports usage to its maker unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import rapidocr

    # Given no path, rapidocr downloads any model that it misses.
    folder = Path(rapidocr.__file__).parent / "models"
    settings: dict[str, Any] = {
        "Global.log_level": "critical",
        "Global.use_cls": False,
        "Global.text_score": 0.0,
    }
    for task in ("Det", "Cls", "Rec"):
        model = max(folder.glob(f"*_{task.lower()}_*.onnx"), default=None)
        if model is None:
            raise Misconfigured(f"the OCR models are missing from {folder}; install rapidocr again")
        settings[f"{task}.model_path"] = str(model)
    return rapidocr.RapidOCR(params=settings)


def _upright_reading(engine: Any, image: Image.Image, task: ParseTask) -> tuple[list[_Found], Image.Image]:
    """Recognises text, turning a sideways or upside-down scan to the way that reads with confidence."""
    found = _recognise(engine, image)
    if sum(item.height for item in found) > sum(item.width for item in found):
        task.advance()
        image = image.rotate(90, expand=True)
        found = _recognise(engine, image)
    if found and _confidence(found) < _CONFIDENT:
        task.advance()
        turned = _recognise(engine, image.rotate(180))
        if _confidence(turned) > _confidence(found):
            return turned, image.rotate(180)
    return found, image


def _recognise(engine: Any, image: Image.Image) -> list[_Found]:
    """Runs OCR. The detector overlooks a few lines on an empty page, so those are cut out for it."""
    found = []
    for box in _islands(image) or [(0, 0, *image.size)]:
        found += _detect(engine, image.crop(box), box[0], box[1])
    return found


def _detect(engine: Any, image: Image.Image, left: int, top: int) -> list[_Found]:
    result = engine(image)
    if getattr(result, "txts", None) is None or getattr(result, "boxes", None) is None:
        return []
    return [
        _Found([(left + float(x), top + float(y)) for x, y in box], one_line(text), float(score))
        for box, text, score in zip(result.boxes, result.txts, result.scores, strict=True)
    ]


def _confidence(found: list[_Found]) -> float:
    """Scores a reading, discounting lines with too few characters, as a wrong way up yields."""
    worth = sum(item.score * min(item.width, 2 * item.height * len(item.text)) for item in found)
    return worth / (sum(item.width for item in found) or 1)


def _layer(found: list[_Found], image: Image.Image) -> Layer:
    """Builds a layer from the recognised text, with the scan's tilt removed so that rows are level."""
    # Loaded here with the engine, because NumPy would slow the start of every PDF's parser.
    from jurat.knowledge.parsing.layout.borders import TYPE_SIZE, with_tables

    scale = TYPE_SIZE / max(0.8 * median(item.height for item in found), 1)
    longest = sorted(found, key=lambda item: item.width)[len(found) // 2 :]
    tilt = median((item.corners[1][1] - item.corners[0][1]) / (item.width or 1) for item in longest)
    spans = []
    for order, item in enumerate(found):
        x, y = (scale * sum(axis) / 4 for axis in zip(*item.corners, strict=True))
        x, y, size = x + tilt * y, y - tilt * x, max(0.8 * scale * item.height, 1)
        half = max(scale * item.width / 2 - 0.15 * size, 1)
        spans.append(LayoutSpan(item.text, x - half, x + half, y - size / 2, y + size / 2, size, order))
    level = image.transform(image.size, Image.Transform.AFFINE, (1, -tilt, 0, tilt, 1, 0), fillcolor="white")
    return Layer(with_tables(spans, level, scale), scale * image.height, recognised=True)
