"""Every text that the decoder has considered for one piece of audio, as a tree of tokens."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .network import NEVER, Encoded, Floats, Network


@dataclass(frozen=True)
class Node:
    """A token, with what the decoder made of it."""

    token: int
    parent: "Node | None"
    slots: tuple[int, ...]
    """Where it and its ancestors lie in the decoder's cache."""
    log_prob: float
    """Of this token after its parent."""
    state: Floats
    alignment: Floats
    """Where the decoder looked to choose the next token, as [heads, stretches]."""

    def since(self, ancestor: "Node") -> list["Node"]:
        """The nodes after `ancestor`, up to and with this one."""
        nodes, node = [], self
        while node is not ancestor and node.parent:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]


@dataclass(frozen=True)
class Tip:
    """A node that can still grow. Its 200 kB of probabilities are freed once the search moves on."""

    node: Node
    next_log_probs: Floats


class TokenTree:
    """All branches share one cache and one copy of the audio's keys, so trying many costs little."""

    def __init__(self, network: Network, audio: Encoded) -> None:
        self.audio = audio
        self._network = network
        self._cache = network.empty_cache
        self._size = 0

    def grow(self, branches: Sequence[tuple[Tip | None, Sequence[int]]]) -> list[list[Tip]]:
        """Add each run of tokens at its tip, all in one pass, and return a new tip for each token."""
        tokens = [token for _, run in branches for token in run]
        slots: list[tuple[int, ...]] = []
        for tip, run in branches:
            first = self._size + len(slots)
            above = tip.node.slots if tip else ()
            slots += [(*above, *range(first, first + length + 1)) for length in range(len(run))]
        self._size += len(tokens)
        view = np.full((len(tokens), self._size), NEVER, np.float32)
        for row, visible in zip(view, slots, strict=True):
            row[list(visible)] = 0
        step = self._network.decode(self.audio, tokens, [len(own) - 1 for own in slots], view, self._cache)
        self._cache = step.cache
        rows = iter(range(len(tokens)))
        grown: list[list[Tip]] = [[] for _ in branches]
        for (tip, run), tips in zip(branches, grown, strict=True):
            for token, at in zip(run, rows, strict=False):
                parent, log_prob = (tip.node, float(tip.next_log_probs[token])) if tip else (None, 0.0)
                node = Node(token, parent, slots[at], log_prob, step.states[at], step.alignment[:, at])
                tip = Tip(node, step.log_probs[at])
                tips.append(tip)
        return grown
