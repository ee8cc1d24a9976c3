"""Opens the shipped networks."""

import os
from functools import cache
from pathlib import Path

import onnxruntime

WEIGHTS = Path(__file__).parent.parent / "weights"


@cache
def network(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(os.cpu_count() or 1, 4)
    options.enable_cpu_mem_arena = False  # or one large photo keeps its memory for the whole evening
    options.enable_mem_pattern = False  # its one large block per run fragments the heap
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
