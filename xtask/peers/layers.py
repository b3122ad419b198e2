"""ribolearn's networks in PyTorch, with weights under the names that ribolearn stores."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

Settings = dict[str, Any]


class Network:
    """Weights, drawn as ribolearn draws them, and a forward pass."""

    def __init__(self, settings: Settings, features: int, classes: int) -> None:
        self.settings, self.features, self.classes = settings, features, classes
        self.weights: dict[str, Tensor] = {}
        self.build()

    def load(self, folder: Path, prefix: str) -> Tensor:
        """Take the weights that ribolearn left, and return the mean of the inputs."""

        def read(name: str) -> Tensor:
            return torch.as_tensor(np.fromfile(folder / f"{prefix}.{name}", np.float32))

        self.weights = {name: read(name).view_as(w) for name, w in self.weights.items()}
        return read("input.mean")

    def build(self) -> None:
        """Add the layers."""
        raise NotImplementedError

    def forward(self, rows: Tensor, training: bool) -> Tensor:
        """Map centred rows to logits, or to an autoencoder's code or output."""
        raise NotImplementedError

    def add(self, name: str, *shape: int, gain: float = 0, bias: float = 0) -> None:
        """Add a layer with LeCun's weights times `gain`, or else with Glorot's."""
        weight = nn.init.xavier_uniform_(torch.empty(shape))
        if gain:
            bound = gain * math.sqrt(3 / weight[0].numel())
            weight.uniform_(-bound, bound)
        self.weights[f"{name}.weight"] = weight
        self.weights[f"{name}.bias"] = torch.full(shape[:1], float(bias))

    def layer(self, name: str) -> tuple[Tensor, Tensor]:
        """Return a layer's weight and bias."""
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def dense(self, name: str, rows: Tensor) -> Tensor:
        """Apply a dense layer."""
        return functional.linear(rows, *self.layer(name))


class Cnn(Network):
    """Pooled convolutions, then a dense layer."""

    def build(self) -> None:
        channels, length, width = 1, self.features, self.settings["width"]
        for number, kernels in enumerate(self.settings["kernels"], 1):
            self.add(f"conv{number}", kernels, channels, width, gain=1)
            channels, length = kernels, (length + 1 - width) // 2
        hidden = self.settings["hidden"]
        self.add("hidden", hidden, channels * length, gain=0.1, bias=-2)
        self.add("output", self.classes, hidden, gain=1)

    def forward(self, rows: Tensor, training: bool) -> Tensor:
        # As images with their channels last, for which the CPU has faster kernels.
        maps = rows[:, None, :, None].permute(0, 3, 1, 2)
        for number in range(1, len(self.settings["kernels"]) + 1):
            weight, bias = self.layer(f"conv{number}")
            maps = functional.conv2d(maps, weight.unsqueeze(2), bias)
            maps = functional.max_pool2d(maps, (1, 2)).tanh()
        hidden = self.dense("hidden", maps.flatten(1)).tanh() + 1
        dropped = functional.dropout(hidden, self.settings["dropout"], training)
        return self.dense("output", dropped)


class CnnLstm(Network):
    """A convolution beside an LSTM with feed-forward attention, then a dense layer."""

    def build(self) -> None:
        names = "kernels", "width", "lstm_units", "hidden"
        kernels, width, units, hidden = (self.settings[name] for name in names)
        self.add("conv", kernels, 1, width)
        self.add("lstm", 4 * units, units + 1)
        self.weights["lstm.bias"][units : 2 * units] = 1
        self.add("attention", 1, units)
        self.add("output", self.classes, hidden)
        # One dense layer, split by branch so that the maps are not copied to join them.
        maps = kernels * (self.features + 1 - width)
        bound = math.sqrt(6 / (maps + units + hidden))
        for name, shape in ("conv", (maps, hidden)), ("lstm", (hidden, units)):
            weight = torch.empty(shape).uniform_(-bound, bound)
            self.weights[f"hidden.from_{name}"] = weight
        self.weights["hidden.bias"] = torch.zeros(hidden)

    def forward(self, rows: Tensor, training: bool) -> Tensor:
        maps = functional.conv1d(rows.unsqueeze(1), *self.layer("conv")).relu_()
        maps = functional.dropout(maps, self.settings["dropout"], training)
        gates, bias = self.layer("lstm")
        weights = [gates[:, -1:], gates[:, :-1], bias, torch.zeros_like(bias)]
        start = rows.new_zeros(1, len(rows), self.settings["lstm_units"])
        # The kernel behind `nn.LSTM`: one layer with biases, one way, batch first.
        states, *_ = torch.lstm(
            rows.unsqueeze(2),
            (start, start),
            [weight.contiguous() for weight in weights],
            *(True, 1, 0.0, training, False, True),
        )
        shares = self.dense("attention", states).tanh().softmax(dim=1)
        dense = self.weights["hidden.from_lstm"], self.weights["hidden.bias"]
        hidden = functional.linear((shares.mT @ states).squeeze(1), *dense)
        hidden = hidden.addmm(maps.flatten(1), self.weights["hidden.from_conv"])
        return self.dense("output", hidden.relu())


class Autoencoder(Network):
    """Dense layers down to a code and, in training, back up."""

    def build(self) -> None:
        widths = [self.features, *self.settings["hidden"], self.settings["code"]]
        widths += widths[-2::-1]
        for number in range(len(widths) - 1):
            self.add(f"layer{number}", widths[number + 1], widths[number])

    def forward(self, rows: Tensor, training: bool) -> Tensor:
        half = len(self.settings["hidden"]) + 1
        for number in range(2 * half if training else half):
            rows = self.dense(f"layer{number}", rows.tanh_() if number % half else rows)
        return rows


class Perceptron(Network):
    """One hidden layer, on noisy rows."""

    def build(self) -> None:
        self.add("hidden", self.settings["hidden"], self.features, gain=0.5)
        self.add("output", self.classes, self.settings["hidden"], gain=0.5)

    def forward(self, rows: Tensor, training: bool) -> Tensor:
        if training:
            bound = self.settings["noise"] * math.sqrt(3)
            rows = torch.empty_like(rows).uniform_(-bound, bound).add_(rows)
        return self.dense("output", self.dense("hidden", rows).relu_())


NETWORKS = {kind.__name__: kind for kind in (Cnn, CnnLstm, Autoencoder, Perceptron)}
