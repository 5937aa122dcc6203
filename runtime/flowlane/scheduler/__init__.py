"""Runs the core in rounds against a store: batches commands, fires timers, hands out jobs and keeps the cache."""
