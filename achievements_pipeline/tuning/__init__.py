"""A changed programme: bringing stored work up to its rules, and trying it on a copy first."""
