"""Weighs what two people have in common by how rare it is, as record linkage does."""
