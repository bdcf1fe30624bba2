"""Keeps released import paths working after their code has moved. The project itself uses none."""
