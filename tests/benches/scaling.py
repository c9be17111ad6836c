#!/usr/bin/env python3
"""Shows how the cost of each shape of text, each format and each pass grows on ten times the input.

scaling.py [--tools FOLDER] [PATTERN]     only the jobs whose name holds the regular expression

Each run is a whole process, and its cost on an input of one item is taken off. It needs GNU time.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from scaling_inputs import KERNEL, MODEL, PASS_INPUTS, SHADER, TEXT_SHAPES, Program

ROUNDS = 3
MOST_GROWTH = 12


@dataclass
class Job:
    name: str
    program: Program
    command: list[str]
    # What turns the text into the format that `command` reads.
    encoder: list[str] | None = None


def jobs(tools: Path) -> Iterator[Job]:
    opt, translate = str(tools / "mlirs-opt"), str(tools / "mlirs-translate")
    for program in TEXT_SHAPES:
        yield Job("text", program, [opt])

    formats = [
        ("bytecode", KERNEL, [opt, "--emit-bytecode"]),
        ("generic form", KERNEL, [opt, "--mlir-print-op-generic", "--mlir-print-debuginfo"]),
        ("MLIR 21", MODEL, [opt, "--emit-release=21"]),
        ("MLIR 24", MODEL, [opt, "--emit-release=24"]),
        (".tosa", MODEL[1:], [translate, "--serialize-tosa"]),
        ("SPIR-V binary", SHADER, [translate, "--serialize-spirv"]),
    ]
    for name, programs, encoder in formats:
        for program in programs:
            yield Job(f"{name} out", program, encoder)
            yield Job(f"{name} in", program, [opt], encoder)

    listed = subprocess.check_output([opt, "--list-passes"], text=True)
    names = {flag.partition("=")[0] for flags in PASS_INPUTS for flag in flags.split()}
    if missing := set(re.findall(r"^\s*(--[\w-]+)", listed, re.MULTILINE)) - names:
        sys.exit(f"these passes have no input: {', '.join(sorted(missing))}")
    for flags, programs in PASS_INPUTS.items():
        for program in programs:
            yield Job(flags, program, [opt, *flags.split()])


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def small_and_large(small: list[str], large: list[str]) -> tuple[float, float]:
    """Small runs stand on both sides of the large one, so that a slow spell of the machine meets both sizes."""
    times = [seconds(command) for command in (small, small, large, small, small)]
    large_time = times.pop(2)
    return statistics.mean(times), large_time


def peak_megabytes(command: list[str]) -> float:
    done = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.split()[-1]) / 1024


def command_for(job: Job, count: int, folder: Path) -> list[str]:
    text = folder / f"{count}.mlir"
    text.write_text(job.program.text(count))
    if not job.encoder:
        return [*job.command, str(text), "-o", os.devnull]
    encoded = text.with_suffix(".encoded")
    subprocess.run([*job.encoder, text, "-o", encoded], stderr=subprocess.DEVNULL, check=True)
    return [*job.command, str(encoded), "-o", os.devnull]


def measure(job: Job, folder: Path) -> bool:
    """Prints a row, and returns whether the job grows slowly enough."""
    commands = [command_for(job, count, folder) for count in (1, job.program.count, 10 * job.program.count)]
    start_up = statistics.median(seconds(commands[0]) for _ in range(ROUNDS))
    rounds = [small_and_large(*commands[1:]) for _ in range(ROUNDS)]
    small, large = (statistics.median(times) for times in zip(*rounds, strict=True))
    time_growth = statistics.median((large - start_up) / (small - start_up) for small, large in rounds)
    least_memory, small_memory, large_memory = map(peak_megabytes, commands)
    memory_growth = (large_memory - least_memory) / (small_memory - least_memory)
    fits = max(time_growth, memory_growth) <= MOST_GROWTH
    print(
        f"{job.name:52.52} {job.program.name:22} {small * 1e3:7.0f} {large * 1e3:8.0f}"
        f" {time_growth:6.1f} {memory_growth:6.1f}{'' if fits else '  too much'}",
        flush=True,
    )
    return fits


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--tools", type=Path, default=Path("target/release"))
    options = parser.parse_args()

    print(f"{'job':52} {'ten times the':22} {'ms':>7} {'then ms':>8} {'time':>6} {'memory':>6}")
    chosen = [job for job in jobs(options.tools) if re.search(options.pattern, f"{job.name} {job.program.name}")]
    with tempfile.TemporaryDirectory() as folder:
        fitting = sum(measure(job, Path(folder)) for job in chosen)
    print(f"{fitting} of {len(chosen)} grow at most {MOST_GROWTH} times")
    return int(fitting < len(chosen))


if __name__ == "__main__":
    sys.exit(main())
