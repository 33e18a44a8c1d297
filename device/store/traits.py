"""What can show that two records with one code are of different people."""

from itertools import product
from typing import Literal

from msgspec import Struct

from ..records.person import Person
from .labels import bare_words, mark_of

AGE_SLACK_YEARS = 2
MOST_YEARS_APART = 15  # One person's ages at two visits, where either has no date.
SCHOOLING_SLACK_YEARS = 4

Difference = Literal["name", "sex", "age", "schooling", "visit"]


class Traits(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: frozenset[str] = frozenset()
    """16 bits for each word, which tell names apart and give none away."""
    sexes: frozenset[str] = frozenset()
    ages: frozenset[tuple[int, int]] = frozenset()
    """Each with the year that it was given in, or 0."""
    schooling_years: frozenset[int] = frozenset()
    files: frozenset[tuple[str, str]] = frozenset()
    """Marks of an imported visit's label and subtest, and of the file that answered it."""

    def __or__(self, other: "Traits") -> "Traits":
        return Traits(**{name: getattr(self, name) | getattr(other, name) for name in self.__struct_fields__})


def traits_of(person: Person, year: int = 0) -> Traits:
    return Traits(
        name=frozenset(
            mark_of(word)[:4] for word in bare_words(person.name.replace("'", "").replace("’", ""))
        ),
        sexes=frozenset([person.sex] if person.sex else []),
        ages=frozenset([] if person.age_years is None else [(person.age_years, year)]),
        schooling_years=frozenset([] if person.schooling_years is None else [person.schooling_years]),
    )


def file_trait(label: str, subtest: str, sha256: str) -> tuple[str, str]:
    return mark_of(label, subtest)[:12], sha256[:12]


def difference(one: Traits, other: Traits) -> Difference | None:
    """The first thing that speaks against their being one person."""
    schooling_gaps = [
        abs(ours - theirs) for ours, theirs in product(one.schooling_years, other.schooling_years)
    ]
    slots = {slot for slot, _ in one.files} & {slot for slot, _ in other.files}
    signs: dict[Difference, object] = {
        "name": not (one.name <= other.name or other.name <= one.name),
        "sex": one.sexes and other.sexes and one.sexes.isdisjoint(other.sexes),
        "age": not all(_ages_fit(*pair, MOST_YEARS_APART) for pair in product(one.ages, other.ages)),
        "schooling": min(schooling_gaps, default=0) > SCHOOLING_SLACK_YEARS,
        "visit": slots - {slot for slot, _ in one.files & other.files},
    }
    return next((kind for kind, found in signs.items() if found), None)


def are_alike(one: Traits, other: Traits) -> bool:
    """Something speaks for their being one person, and nothing against."""
    same_age = any(_ages_fit(*pair, AGE_SLACK_YEARS) for pair in product(one.ages, other.ages))
    signs = (one.name and one.name == other.name, same_age and one.sexes & other.sexes)
    return any(signs) and not difference(one, other)


def _ages_fit(one: tuple[int, int], other: tuple[int, int], undated_slack_years: int) -> bool:
    """A table often gives one age for all of a person's visits, so an age need not have grown."""
    (first_age, first_year), (later_age, later_year) = sorted((one, other), key=lambda pair: pair[1])
    if not first_year:
        return abs(later_age - first_age) <= undated_slack_years
    return -AGE_SLACK_YEARS <= later_age - first_age <= later_year - first_year + AGE_SLACK_YEARS
