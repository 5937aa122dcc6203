"""How costs grow with ten times the waiting instances, and ten times the iterations."""

from benchmarks.sizes import compare, iterations, waiting_instances

if __name__ == "__main__":
    compare({waiting_instances: 50_000, iterations: 10_000})
