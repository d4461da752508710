"""Trains one network on one core and writes it as ONNX."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from kiosk.training.exercises import Exercise
from kiosk.training.pictures import Picture
from kiosk.vision.crops import batch

BATCH = 64


@dataclass(frozen=True)
class Course:
    network: Callable[[], nn.Module]
    exercise: Callable[[Picture, Generator], Exercise]
    loss: Callable[[tuple[Tensor, Tensor], Tensor], Tensor]
    pictures: Sequence[Picture]
    steps: int
    out: Path


def fit(course: Course, seed: int) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    rng, started, losses = np.random.default_rng(seed), time.process_time(), []
    network = course.network().to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    optimisers = _optimisers(network)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(o, lambda step: _pace(step / course.steps)) for o in optimisers
    ]
    for step in range(1, course.steps + 1):
        drawn = [
            course.exercise(course.pictures[k], rng) for k in rng.integers(len(course.pictures), size=BATCH)
        ]
        crops = torch.from_numpy(batch([crop for crop, _ in drawn]))
        loss = course.loss(network(crops), torch.from_numpy(np.array([row for _, row in drawn], np.float32)))
        network.zero_grad()
        torch.autograd.backward(loss)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        losses.append(loss.item())
        if step % 250 == 0 or step == course.steps:
            minutes, lately = (time.process_time() - started) / 60, np.mean(losses[-250:])
            print(f"{course.out.stem} {step}/{course.steps}: loss {lately:.3f}, {minutes:.1f} min")
    names = ["crops", "first", "second"]
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        (crops[:2].contiguous(),),
        course.out,
        input_names=names[:1],
        output_names=names[1:],
        dynamic_axes={name: {0: "batch"} for name in names},
        opset_version=13,
        dynamo=False,
    )


def _pace(progress: float) -> float:
    return min(0.05 + progress / 0.03, 1, (1 - progress) / 0.7)


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    inner = [weights for weights in network.parameters() if weights.ndim == 4 and min(weights.shape[:2]) > 3]
    rest = [weights for weights in network.parameters() if all(weights is not other for other in inner)]
    return [_Orthogonal(inner), torch.optim.AdamW(rest, lr=3e-3, weight_decay=0.02)]


class _Orthogonal(torch.optim.Optimizer):
    """Muon (Jordan et al., 2024) for convolutions: momentum, evened out over all directions."""

    def __init__(self, weights: list[nn.Parameter]) -> None:
        super().__init__(weights, {"lr": 0.02})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override, unused-ignore]
        group = self.param_groups[0]
        for weights in group["params"]:
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
            momentum.lerp_(weights.grad, 0.1)
            update = weights.grad.lerp(momentum, 0.9).flatten(1)
            update /= update.norm() + 1e-7
            for _ in range(4):
                gram = update @ update.T
                update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
            weights.mul_(1 - 0.03 * group["lr"]).sub_(update.view(weights.shape), alpha=group["lr"])
