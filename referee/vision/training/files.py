"""Networks to ONNX files, in floating point or in int8, and back again."""

import itertools
import tempfile
import warnings
from collections.abc import Iterable
from pathlib import Path

import onnx
import torch
from onnxruntime import quantization
from torch import Tensor, nn

from referee.errors import RefereeError


def export(network: nn.Module, example: Tensor, free_axes: list[int], path: Path) -> None:
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network,
            (example,),
            path,
            input_names=["input"],
            dynamic_axes={"input": {axis: f"axis{axis}" for axis in free_axes}},
            opset_version=17,
            dynamo=False,
        )


class _Examples(quantization.CalibrationDataReader):
    """The inputs from which the range of each layer is measured."""

    def __init__(self, batches: Iterable[Tensor]) -> None:
        self._batches = iter(batches)

    def get_next(self) -> dict[str, object] | None:
        batch = next(self._batches, None)
        return None if batch is None else {"input": batch.numpy()}


def quantise(source: Path, examples: Iterable[Tensor], path: Path) -> None:
    """Write the network with its inner convolutions in int8."""
    with tempfile.TemporaryDirectory() as folder:
        prepared = Path(folder, source.name)
        quantization.quant_pre_process(source, prepared, skip_symbolic_shape=True)
        nodes = list(onnx.load(prepared).graph.node)
        first = next(count for count, node in enumerate(nodes) if node.op_type == "Conv")
        # The first layer has so few inputs that int8 slows it, and the last needs its precision.
        floating = [node.name for node in (*nodes[first : first + 2], nodes[-1])]
        quantization.quantize_static(
            prepared,
            path,
            _Examples(examples),
            op_types_to_quantize=["Conv", "Relu"],
            nodes_to_exclude=floating,
            per_channel=True,
            reduce_range=True,  # or else sums overflow on x86, which then differs from a Pi
            activation_type=quantization.QuantType.QUInt8,
        )


def resume(network: nn.Module, path: Path, example: Tensor) -> None:
    """Give the network the weights of a floating-point file, wherever their shapes agree."""
    graph = onnx.load(path).graph
    saved = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    if any(node.op_type == "QuantizeLinear" for node in graph.node):
        raise RefereeError(f"{path} is in int8; start from a folder that --keep wrote")
    state = network.state_dict()
    network.load_state_dict(
        {
            name: value
            for name, value in saved.items()
            if name in state and state[name].shape == value.shape
        },
        strict=False,
    )
    nodes = [node for node in graph.node if node.op_type in ("Conv", "MatMul")]
    normalised = [
        (layer, norm)
        for layer, norm in itertools.pairwise(network.modules())
        if isinstance(norm, nn.BatchNorm1d | nn.BatchNorm2d)
    ]
    network.eval()
    with torch.no_grad():
        for (layer, norm), node in zip(normalised, nodes, strict=False):
            if node.op_type == "MatMul":
                layer.weight.copy_(saved[node.input[1]].T)
            else:
                _unfold(network, example, layer, norm, saved[node.input[1]], saved[node.input[2]])


def _unfold(
    network: nn.Module,
    example: Tensor,
    layer: nn.Conv2d,
    norm: nn.BatchNorm2d,
    weight: Tensor,
    bias: Tensor,
) -> None:
    """Split a convolution from the normalisation that exporting folded into it."""
    length = weight.flatten(1).norm(dim=1).clamp(min=1e-6)
    layer.weight.copy_(weight / length[:, None, None, None])
    outputs: list[Tensor] = []
    with layer.register_forward_hook(lambda _layer, _inputs, output: outputs.append(output)):
        network(example)
    variance, mean = torch.var_mean(outputs[0], (0, 2, 3))
    norm.load_state_dict(
        {
            "running_mean": mean,
            "running_var": variance,
            "weight": (variance + norm.eps).sqrt() * length,
            "bias": bias + mean * length,
        },
        strict=False,
    )
