"""Free speech: the likeliest token at each step, until the text ends or starts to loop."""

from collections.abc import Sequence

from .tree import Node, TokenTree

MOST_TOKENS_PER_S = 9  # Well above the fastest talker.
SPARE_TOKENS = 8
MOST_TOKENS = 300
LOOP_REPEATS = 4
LOOP_TOKENS = 10  # Fewer than these, as in "no, no, no, no", are likelier a person than a loop.


def token_limit(duration_s: float) -> int:
    return min(MOST_TOKENS, SPARE_TOKENS + round(MOST_TOKENS_PER_S * duration_s))


def write_greedily(tree: TokenTree, start: Node, end_token: int, limit: int) -> tuple[list[Node], bool]:
    """The nodes written, and whether the text ended of itself. Of a loop, only the first round is kept."""
    written: list[Node] = []
    tokens: list[int] = []
    node = start
    while len(written) < limit:
        token = int(node.next_log_probs[: end_token + 1].argmax())
        if token == end_token:
            return written, True
        (node,) = tree.grow([(node, [token])])
        written.append(node)
        tokens.append(token)
        if repeated := looped_tail(tokens):
            return written[:-repeated], False
    return written, False


def looped_tail(items: Sequence[object]) -> int:
    """How many items at the end only repeat the ones before them, if they amount to a loop."""
    for period in range(1, len(items) // LOOP_REPEATS + 1):
        repeats = max(LOOP_REPEATS, -(-LOOP_TOKENS // period))
        if items[-1] == items[-1 - period] and items[-period * repeats :] == list(items[-period:]) * repeats:
            return period * (repeats - 1)
    return 0
