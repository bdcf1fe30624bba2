"""What people have decided, in plain Python, about addresses as commits have them and about works."""

from collections import defaultdict
from itertools import combinations


class Decisions:
    """Promises 10 and 11. No rule of who is who is here: whatever the rules do, these must hold."""

    def __init__(self):
        self.hidden, self.barred, self.erased = set(), set(), set()
        self.together, self.apart = set(), set()
        self.invalidated = set()
        self.work_of = {}  # by sha

    def merge(self, addresses):
        pairs = set(map(frozenset, combinations(addresses, 2)))
        self.together |= pairs
        self.apart -= pairs

    def split(self, address, others):
        pairs = {frozenset((address, other)) for other in others}
        self.together -= pairs
        self.apart |= pairs

    def check_members(self, members_of, hidden):
        """`members_of` gives the members who have each address."""
        assert all(members_of[address] <= hidden for address in self.hidden)
        assert all(
            len(members_of[one] | members_of[other]) == 1
            for one, other in self.together
            if members_of[one] and members_of[other]
        )
        assert all(members_of[one].isdisjoint(members_of[other]) for one, other in self.apart)

    def check_new_holders(self, members_of, holders):
        assert all(members_of[address].isdisjoint(holders) for address in self.barred)

    def check_grants(self, grants, listed):
        """`grants` holds each one's member, key and validity. The `listed` members have an identity."""
        keys = defaultdict(set)
        for member, key, is_valid in grants:
            keys[self.work_of[key]].add(key)
            assert not (is_valid and member in listed and self.work_of[key] in self.invalidated)
        assert all(len(each) == 1 for each in keys.values())
