"""Train a network in PyTorch for one epoch, or apply it with ribolearn's weights.

Only an epoch's steps are timed: not making the weights, the optimizer's state or the
data. The answers are those of xtask/src/bench/worker/network.rs.
"""

import math
import os
from functools import partial

# Without huge pages, faults on fresh tensors take half of PyTorch's time.
os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")

import torch
from layers import NETWORKS, Autoencoder, CnnLstm, Network, Perceptron, Settings
from matrix import integers, sparse
from side import Reply, Run, Task, serve, timed
from torch import Tensor
from torch.nn import functional

MIN_STEPS, MIN_ROWS, WARM_UP, BIAS_INPUTS = 32, 8, 0.1, 100
COMPARED_ROWS, PROBE_FEATURES = 64, 32
PERCEPTRON = {"batch_size": 64, "learning_rate": 0.1, "label_smoothing": 0.02}
# The values in a batch of inference: what suits the caches, or fills a GPU.
BATCH_VALUES = {"cpu": 1 << 18, "cuda": 1 << 22}
NAME = f"PyTorch {torch.__version__.split('+')[0]}"


def adam(network: Network, plan: Settings, plain: bool) -> torch.optim.Optimizer:
    """Make Adam and its state. Unless `plain`, a layer's peak rate suits its size."""
    alike: dict[tuple[float, float], list[Tensor]] = {}
    for weight in network.weights.values():
        inputs = 1 if plain else weight[0].numel() if weight.dim() > 1 else BIAS_INPUTS
        decay = plan.get("weight_decay", 0) * (weight.dim() == 2) * math.sqrt(inputs)
        peak = plan["learning_rate"] / math.sqrt(inputs)
        weight.requires_grad_().grad = torch.zeros_like(weight)
        alike.setdefault((peak, decay), []).append(weight)
    groups = [
        {"params": weights, "peak": peak, "weight_decay": decay}
        for (peak, decay), weights in alike.items()
    ]
    # A step at no rate makes the state.
    optimizer = torch.optim.AdamW(groups, lr=0, fused=True)
    optimizer.step()
    for state in optimizer.state.values():
        state["step"].zero_()
    return optimizer


def epoch(
    network: Network, rows: Tensor, labels: Tensor, most: float = math.inf
) -> tuple[float, float]:
    """Return the seconds and mean loss of an epoch, or of so many of its steps."""
    plan = network.settings.get("training", network.settings)
    plan = PERCEPTRON if isinstance(network, Perceptron) else plan
    plain = isinstance(network, CnnLstm)
    size = min(int(plan["batch_size"]), len(rows))
    if not plain:
        size = min(size, max(len(rows) // MIN_STEPS, MIN_ROWS))
    steps, whole = max(len(rows) // size, MIN_STEPS), len(rows) // size * size
    smoothing = plan.get("label_smoothing", 0.0)
    optimizer = adam(network, plan, plain)

    def train() -> float:
        order = torch.cat(
            [torch.randperm(len(rows))[:whole] for _ in range(0, steps * size, whole)]
        )
        total = rows.new_zeros(())
        for step, batch in enumerate(order.split(size)[: int(min(steps, most))]):
            done = (step + 0.5) / steps
            share = 1 if plain else min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            for group in optimizer.param_groups:
                group["lr"] = share * group["peak"]
            given = rows.index_select(0, batch)
            found = network.forward(given, training=True)
            if isinstance(network, Autoencoder):
                loss = functional.mse_loss(found, given)
            else:
                loss = functional.cross_entropy(
                    found, labels[batch], label_smoothing=smoothing
                )
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            total += loss.detach()
        return float(total) / steps

    return timed(train)


def outputs(network: Network, rows: Tensor, mean: Tensor) -> Reply:
    """Apply the network to rows in main memory, and bring the outputs back there."""
    batches = rows.split(max(BATCH_VALUES[mean.device.type] // len(mean), 32))

    def apply() -> Tensor:
        centred = (batch.to(mean.device) - mean for batch in batches)
        found = torch.cat([network.forward(batch, training=False) for batch in centred])
        if isinstance(network, Perceptron):
            return found.log_softmax(1).cpu()
        return (found if isinstance(network, Autoencoder) else found.softmax(1)).cpu()

    with torch.inference_mode():
        seconds, found = timed(apply)
    return Reply(NAME, seconds, found[:COMPARED_ROWS].flatten().tolist())


def prepare(task: Task) -> Run | None:
    """Make the network and warm it up, unless a GPU is wanted and there is none."""
    if task.gpu and not torch.cuda.is_available():
        return None
    # First, so that the worker threads inherit it.
    torch.set_flush_denormal(True)
    torch.set_num_threads(task.threads)
    if task.gpu:
        torch.set_default_device("cuda")
        # Single precision, as ours is.
        torch.backends.cudnn.allow_tf32 = False
    torch.manual_seed(1)
    ((kind, settings),) = task.settings.items()
    rows = torch.from_numpy(sparse(task.folder).toarray())
    labels = torch.as_tensor(integers(task.folder / "labels"))
    make = partial(NETWORKS[kind], settings, rows.shape[1], len(labels.unique()))
    if task.kind == "infer":
        network = make()
        mean = network.load(task.folder, kind)
        outputs(network, rows[:COMPARED_ROWS], mean)
        return lambda: outputs(network, rows, mean)

    probe = NETWORKS[kind](settings | {"dropout": 0.0, "noise": 0.0}, PROBE_FEATURES, 2)
    mean, numbers = probe.load(task.folder, f"first{kind}"), torch.arange(MIN_ROWS)
    values = torch.outer(numbers, torch.arange(PROBE_FEATURES)).sin() - mean
    _, loss = epoch(probe, values, numbers % 2)
    rows = (rows if kind == "CnnLstm" else rows - rows.mean(0)).to(labels.device)
    epoch(make(), rows, labels, most=2)
    return lambda: Reply(NAME, epoch(make(), rows, labels)[0], [loss])


if __name__ == "__main__":
    serve(prepare)
