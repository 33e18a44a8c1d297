"""Limits that stop a decoder which loops or runs on."""

MOST_TOKENS_PER_S = 9  # Well above the fastest talker.
SPARE_TOKENS = 8
MOST_TOKENS = 300
LOOP_REPEATS = 4
LOOP_TOKENS = 10  # Fewer than these, as in "no, no, no, no", are likelier a person than a loop.


def token_limit(duration_s: float) -> int:
    return min(MOST_TOKENS, SPARE_TOKENS + round(MOST_TOKENS_PER_S * duration_s))


def looped_tail(items: tuple[object, ...]) -> int:
    """How many items at the end only repeat the ones before them, if they amount to a loop."""
    for period in range(1, len(items) // LOOP_REPEATS + 1):
        repeats = max(LOOP_REPEATS, -(-LOOP_TOKENS // period))
        if items[-1] == items[-1 - period] and items[-period * repeats :] == items[-period:] * repeats:
            return period * (repeats - 1)
    return 0


def end_of_first_round(items: tuple[object, ...]) -> int:
    """How many items to keep so that a loop, if there is one, goes round only once."""
    for count in range(1, len(items) + 1):
        if repeated := looped_tail(items[:count]):
            return count - repeated
    return len(items)
