"""A small convolutional network. Written once: numpy runs it, and JAX differentiates it for training."""

from collections.abc import Mapping
from functools import cache
from types import ModuleType
from typing import Any

import numpy as np

from game.streetfire.gestures.take import LABELS, NONE, Role, hands_of, role_of

Weights = Mapping[str, Any]

# Each layer's width, how many steps it looks at, and its stride.
LAYERS = ((64, 3, 1), (96, 5, 2), (96, 5, 1), (128, 3, 2))
SUMMARY = 128


@cache
def _windows(steps: int, reach: int, stride: int) -> Any:
    return np.clip(np.arange(0, steps, stride)[:, None] + np.arange(reach) - reach // 2, 0, steps - 1)


def summarise(weights: Weights, x: Any, xp: ModuleType = np) -> Any:
    """From features to a vector for each take, or for each network when the weights are a stack of them."""
    for layer, (_, reach, stride) in enumerate(LAYERS):
        windows = x.take(_windows(x.shape[-2], reach, stride), axis=-2)
        y = windows.reshape(*windows.shape[:-2], -1) @ weights[f"w{layer}"] + weights[f"b{layer}"]
        y = xp.maximum(y / xp.sqrt((y * y).sum(-1, keepdims=True) / y.shape[-1] + 1e-3), 0)
        x = x + y if x.shape == y.shape else y
    pooled = xp.concatenate([x.max(-2, keepdims=True), x.mean(-2, keepdims=True)], -1)
    return xp.tanh(pooled @ weights["w_summary"] + weights["b_summary"])


def score(weights: Weights, summary: Any) -> Any:
    """Two logits for each label: that the move is finished, and that it is still under way."""
    logits = summary @ weights["w_out"] + weights["b_out"]
    return logits.reshape(*logits.shape[:-2], 2, len(LABELS))


@cache
def ruled_out(role: Role, hands: str) -> Any:
    """A mask to add to the logits. It rules out the moves of another role, or of other hands."""
    fits = [label == NONE or (role_of(label), hands_of(label)) == (role, hands) for label in LABELS]
    return np.where(fits, 0, -1e4).astype(np.float32)
