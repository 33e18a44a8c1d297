from hypothesis import given
from hypothesis import strategies as st

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.scoring.estimates.card import is_verbal, signature
from voxcog.device.scoring.norms.blessed import WEIGHTS
from voxcog.export.estimates.shorter import givable_order, write_shorter

FULL = load_protocol("full")
VERBAL = [one.name for one in FULL.subtests if is_verbal(one)]
ATTENTION = ("number_reading", "counting", "interference")


@given(st.permutations(VERBAL))
def test_no_recall_comes_before_its_pictures_or_after_a_shorter_delay(best):
    between = [name for name in best if name in ATTENTION]
    assert givable_order(best, FULL) == ["naming", "recall", *between, "recall_delayed", "recognition"]


def test_the_shorter_protocol_keeps_the_published_rule_and_what_a_recall_needs(tmp_path):
    write_shorter(["recall", "interference"], load_protocol("full", "de"), tmp_path / "shorter.toml")
    shorter = load_protocol(tmp_path / "shorter.toml")
    names = [one.name for one in shorter.subtests]
    assert (shorter.language, shorter.rule, shorter.stop_when_clear) == ("de", "short_blessed", True)
    assert set(names[:-3]) == {"practice", "practice_sight", "address_learning", *WEIGHTS}
    assert names[-3:] == ["naming", "recall", "interference"]


def test_a_sites_own_subtests_are_carried_over(tmp_path):
    (tmp_path / "site.toml").write_text(
        'subtests = ["animals", { use = "counting", name = "stars", limit_s = 40 }]'
    )
    site = load_protocol(tmp_path / "site.toml")
    write_shorter(["stars"], site, tmp_path / "shorter.toml")
    assert load_protocol(tmp_path / "shorter.toml").subtests == site.subtests[1:]
    assert signature(site.subtests[1]) != signature(FULL.subtests[14])


def test_parallel_forms_share_their_heads():
    forms = [load_protocol("full", form=form).subtests for form in (1, 2, 3)]
    assert len({tuple(signature(one) for one in form if is_verbal(one)) for form in forms}) == 1
