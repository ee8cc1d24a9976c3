"""Turns an exported network back into one that can be trained."""

from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from adrenatray.vision.training.nets import EMBEDDING, FACTS, FaceNet, FinderNet

_LATER_SHARE = 0.6
_HALF = "_half"


def compact(path: Path) -> None:
    """Stores the largest matrix in 16 bits, which keeps the four networks under 10 MB."""
    model = onnx.load(path)
    mixing = [node.input[1] for node in model.graph.node if node.op_type == "MatMul"]
    for each in model.graph.initializer:
        if (name := each.name) in mixing:
            half = onnx.numpy_helper.to_array(each).astype(np.float16)
            each.CopyFrom(onnx.numpy_helper.from_array(half, name + _HALF))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [name + _HALF], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(model, path)


def blend(earlier: Path, later: Path, target: Path) -> None:
    """A network and one that was trained on from it are near enough for their weights to be averaged."""
    model = onnx.load(later)
    tail = FACTS + EMBEDDING
    for old, new in zip(onnx.load(earlier).graph.initializer, model.graph.initializer, strict=True):
        before = onnx.numpy_helper.to_array(old)
        after = onnx.numpy_helper.to_array(new)
        if len(before) < len(after):  # answers that only the later one has
            before = np.concatenate([before[:-tail], after[len(before) - tail : -tail], before[-tail:]])
        new.CopyFrom(onnx.numpy_helper.from_array(before + (after - before) * _LATER_SHARE, new.name))
    onnx.save(model, target)


def resume(net: FinderNet | FaceNet, path: Path, pictures: Tensor) -> None:
    """Exporting folds each normalisation into its convolution. `pictures` are typical ones, to unfold it by."""
    graph = onnx.load(path).graph
    arrays = {each.name.removesuffix(_HALF): onnx.numpy_helper.to_array(each) for each in graph.initializer}
    stored = {name: torch.tensor(array).float() for name, array in arrays.items()}
    folded = [[stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"]
    convolutions = [each for each in net.modules() if isinstance(each, nn.Conv2d)]
    norms = [each for each in net.modules() if isinstance(each, nn.BatchNorm2d)]
    with torch.no_grad():
        for convolution, (weight, bias) in zip(convolutions, folded, strict=True):
            convolution.weight.copy_(weight)
            if convolution.bias is not None:
                convolution.bias.copy_(bias)
        layers = zip(convolutions, norms, folded, strict=False)
        hooks = [_unfold(convolution, norm, bias) for convolution, norm, (_, bias) in layers]
        if isinstance(net, FaceNet):
            (mixing,) = (stored[node.input[1]] for node in graph.node if node.op_type == "MatMul")
            _resume_head(net, mixing.T, stored)
        net.eval()(pictures)
    for hook in hooks:
        hook.remove()
    net.train()


def _unfold(convolution: nn.Conv2d, norm: nn.BatchNorm2d, bias: Tensor) -> torch.utils.hooks.RemovableHandle:
    """Give every filter length 1, so that one learning rate suits them all, and have `norm` make up for it."""
    lengths = convolution.weight.flatten(1).norm(dim=1).clamp(min=1e-8)
    convolution.weight /= lengths[:, None, None, None]

    def measure(_: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.running_mean = mean
        norm.running_var = variance
        norm.weight.copy_((variance + norm.eps).sqrt() * lengths)
        norm.bias.copy_(mean * lengths + bias)

    return norm.register_forward_pre_hook(measure)


def _resume_head(net: FaceNet, mixing: Tensor, stored: dict[str, Tensor]) -> None:
    """Answers that the earlier network lacked start as unlikely."""
    lengths = mixing.norm(dim=1)
    state = {name: each for name, each in stored.items() if name.startswith("mix.")}
    state["mix.0.weight"] = mixing / lengths[:, None]
    state["mix.1.running_mean"] = stored["mix.1.running_mean"] / lengths
    state["mix.1.running_var"] = stored["mix.1.running_var"] / lengths**2
    net.load_state_dict(state, strict=False)
    tail = FACTS + EMBEDDING
    shared = min(len(stored["head.bias"]), len(net.head.bias)) - tail
    for own, earlier in ((net.head.weight, stored["head.weight"]), (net.head.bias, stored["head.bias"])):
        own[:-tail] = earlier[:-tail].mean(0)
        own[:shared] = earlier[:shared]
        own[-tail:] = earlier[-tail:]
