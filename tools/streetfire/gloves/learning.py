"""Gradient descent for the gesture networks. This is the only file that needs JAX."""

from collections.abc import Iterable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from game.streetfire.gestures.network import LAYERS, SUMMARY, Weights, score, summarise
from game.streetfire.gestures.take import LABELS, Floats
from tools.streetfire.gloves.augmenter import Augmenter, Batch

BATCH = 128
DROPOUT, SMOOTHING = 0.2, 0.08


def _initial_weights(rng: np.random.Generator, width: int) -> dict[str, Floats]:
    shapes = {}
    for layer, (wider, reach, _) in enumerate(LAYERS):
        shapes[str(layer)], width = (reach * width, wider), wider
    shapes |= {"_summary": (2 * width, SUMMARY), "_out": (SUMMARY, 2 * len(LABELS))}
    weights = {f"w{name}": rng.normal(0, shape[0] ** -0.5 / 2, shape) for name, shape in shapes.items()}
    weights |= {f"b{name}": np.zeros((1, shape[1])) for name, shape in shapes.items()}
    return {name: array.astype(np.float32) for name, array in weights.items()}


def _loss(weights: Weights, batch: Batch, key: Any) -> Any:
    summary = summarise(weights, batch.features, jnp)
    summary *= jax.random.bernoulli(key, 1 - DROPOUT, summary.shape) / (1 - DROPOUT)
    possible = jnp.tile(batch.ruled_out == 0, 2)
    logits = (score(weights, summary) + batch.ruled_out[:, None]).reshape(possible.shape)
    # Some of the crew's labels are wrong, so no target is certain.
    targets = (1 - SMOOTHING) * jax.nn.one_hot(batch.targets, possible.shape[1])
    targets += SMOOTHING * possible / possible.sum(1, keepdims=True)
    return optax.softmax_cross_entropy(logits, targets).mean()


def learn(
    augmenter: Augmenter,
    rng: np.random.Generator,
    steps: int,
    progress: Iterable[int],
    start: Weights | None = None,
) -> dict[str, Floats]:
    """Trains one network. `progress` yields the step numbers."""
    weights: Any = start or _initial_weights(rng, augmenter.batch(1).features.shape[-1])
    rate = optax.warmup_cosine_decay_schedule(0, 6e-4 if start else 3e-3, steps // 20, steps)
    optimiser = optax.chain(optax.clip_by_global_norm(2), optax.adamw(rate, weight_decay=0.1))
    state, key = optimiser.init(weights), jax.random.key(rng.integers(1 << 31))

    @jax.jit
    def descend(weights: Any, state: Any, batch: Batch, step: int) -> tuple[Any, Any]:
        gradients = jax.grad(_loss)(weights, batch, jax.random.fold_in(key, step))
        updates, state = optimiser.update(gradients, state, weights)
        return optax.apply_updates(weights, updates), state

    for step in progress:
        weights, state = descend(weights, state, augmenter.batch(BATCH), step)
    return {name: np.asarray(array) for name, array in weights.items()}
