"""Runs the real engine from one seed: random models, several engines on one database, faults, and checks."""
