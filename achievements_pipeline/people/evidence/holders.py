"""Who has each trait, and whether a third person has as good a claim to it."""

from collections.abc import Iterable
from itertools import combinations

from achievements_pipeline.people.person import Person
from achievements_pipeline.people.spellings import are_two_names
from achievements_pipeline.people.traits import Role


class Holders(dict[str, list[Person]]):
    """The people, by the values of their traits."""

    def __init__(self, people: Iterable[Person]) -> None:
        for person in people:
            for value in person.traits:
                self.setdefault(value, []).append(person)

    def is_disputed(self, value: str, one: Person, other: Person) -> bool:
        """Tell whether the one with no full name could as well be a third person, who has another."""
        named = one.full_names or other.full_names or one.spelt_names or other.spelt_names
        thirds = [each for each in self[value] if each not in (one, other) and each.spelt_names]
        if one.full_names and other.full_names:
            return False
        # A login that only brought a third person's work says little against two who go by it.
        only_pulled = [each for each in self[value] if each.traits[value].keys() == {Role.PULLED}]
        if one not in only_pulled and other not in only_pulled:
            thirds = [each for each in thirds if each not in only_pulled]
        if named:
            return any(are_two_names(named, each.spelt_names) for each in thirds)
        return any(are_two_names(a.spelt_names, b.spelt_names) for a, b in combinations(thirds, 2))

    def has_met_a_namesake(self, person: Person, named: Person) -> bool:
        """Tell whether someone with no full name has also shared a branch with a third, who has another."""
        claims = () if person.full_names else (each for each in person.traits if each.startswith("#"))
        return any(
            third.follows(person) or person.follows(third)
            for value in claims
            for third in self[value]
            if are_two_names(named.full_names, third.full_names)
        )
