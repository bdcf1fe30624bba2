"""The only code that writes grants, each time under the achievement's lock."""
