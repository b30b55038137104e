"""A module that the users' games import."""

CARDS = 4
