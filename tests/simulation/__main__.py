"""python -m tests.simulation --seeds 10000"""

import argparse
import gc
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing

from tests.simulation.disk import Disk
from tests.simulation.world import SimulationFailure, World, simulate


def main():
    parser = argparse.ArgumentParser(description="Runs the simulator, and prints each seed that fails.")
    parser.add_argument("--seeds", type=int, default=100, help="how many to run")
    parser.add_argument("--first", type=int, default=0, help="the seed to begin with")
    parser.add_argument("--trace", action="store_true", help="print the model, every call and fault, and the history")
    parser.add_argument("--counts", action="store_true", help="print how often each thing happened")
    options = parser.parse_args()
    gc.set_threshold(50_000)  # at the default, collecting is a large part of a run
    failures, counts = 0, Counter()
    with tempfile.TemporaryDirectory() as folder, closing(Disk(folder)) as disk:
        for done, seed in enumerate(range(options.first, options.first + options.seeds), 1):
            world = World(seed, disk)
            try:
                simulate(world)
            except SimulationFailure as failure:
                failures += 1
                print("".join(traceback.format_exception(failure)) if options.trace else failure, flush=True)
            counts += world.counts
            if options.trace:
                print(world.model.resource.content.decode(), *world.trace, sep="\n")
                print(*disk.rows("SELECT instance_key, time, events FROM history"), world.fingerprint(), sep="\n")
            if done % 250 == 0 or done == options.seeds:
                print(f"{done} seeds, {failures} failed, {time.process_time():.0f} s of CPU", flush=True)
    if options.counts:
        print(*(f"{count:9} {name}" for name, count in sorted(counts.items())), sep="\n")
    return 1 if failures else 0


sys.exit(main())
