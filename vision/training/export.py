"""Writes a network as the ONNX file that the reader runs."""

import copy
import warnings
from pathlib import Path

import torch

from adrenatray.vision.training.lessons import FinderLesson, Lesson


def export(lesson: Lesson, path: Path) -> None:
    free = {0: "count", 1: "height", 2: "width"} if isinstance(lesson, FinderLesson) else {0: "count"}
    draft = path.with_suffix(".draft")  # another network's lessons may be reading the last one
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            copy.deepcopy(lesson.net).cpu().eval(),
            (torch.zeros(2, lesson.input_px, lesson.input_px, 3, dtype=torch.uint8),),
            draft,
            input_names=["pictures"],
            output_names=list(lesson.outputs),
            dynamic_axes={"pictures": free},
            opset_version=17,
            dynamo=False,  # the other exporter stores source paths in the file
        )
    draft.replace(path)
