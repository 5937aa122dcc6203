"""A million waiting instances, 100,000 timers due at once, and 100,000 iterations. It takes some minutes."""

from benchmarks.sizes import compare, due_timers, iterations, waiting_instances

if __name__ == "__main__":
    compare({waiting_instances: 1_000_000, due_timers: 100_000, iterations: 100_000})
