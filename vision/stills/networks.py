"""Runs the shipped networks: on onnxruntime, or on OpenCV where that has no wheel."""

import os
import threading
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from adrenatray.vision.pixels import Array

WEIGHTS = Path(__file__).parent.parent / "weights"
ENGINE = "onnxruntime" if find_spec("onnxruntime") else "OpenCV"

Network = Callable[[Array], Sequence[Array]]  # from a batch of pictures
_INPUT = "pictures"
_BATCH = 48

_folder = WEIGHTS
_threads = min(os.cpu_count() or 1, 4)


def load_from(folder: Path) -> None:
    """For training, which borrows the networks that it has so far, and has no core to spare."""
    global _folder, _threads
    _folder = folder
    _threads = 1
    network.cache_clear()


def run(name: str, pictures: Sequence[Array]) -> list[Array]:
    """Each of a network's answers, with a row for each picture."""
    net = network(name)
    batches = [net(np.stack(pictures[at : at + _BATCH])) for at in range(0, len(pictures), _BATCH)]
    return [np.concatenate(parts) for parts in zip(*batches, strict=True)]


@cache
def network(name: str) -> Network:
    path = _folder / f"{name}.onnx"
    return _on_onnxruntime(path) if ENGINE == "onnxruntime" else _on_opencv(path)


def _on_onnxruntime(path: Path) -> Network:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports its use to its makers, from its import on
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # as older releases on Windows need
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = _threads
    options.enable_cpu_mem_arena = False  # or one large photo keeps its memory for the whole evening
    options.enable_mem_pattern = False  # its one large block per run fragments the heap
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    return lambda pictures: session.run(None, {_INPUT: pictures})


def _on_opencv(path: Path) -> Network:
    net = cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))  # on Windows it opens only ASCII paths
    outputs = net.getUnconnectedOutLayersNames()
    one_at_a_time = threading.Lock()  # photos are read beside the live tray

    def run(pictures: Array) -> Sequence[Array]:
        with one_at_a_time:
            net.setInput(pictures)
            return [output.copy() for output in net.forward(outputs)]

    return run
