"""Turns a community's work into achievement grants and tiered badges, and keeps them current."""
