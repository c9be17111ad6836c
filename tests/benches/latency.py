#!/usr/bin/env python3
"""Measures what people wait for in an editor and in Python. It needs Linux.

latency.py edits MLIRS_LSP FILE [COUNT]   the time to answer each of COUNT edits (10,000), and the server's memory
latency.py load MLIRS_OPT FILE            the time of the installed `mlirs.load`, against that of the tool
"""

import json
import random
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

URI = "file:///edited.mlir"
LOADS = 11
# Each is typed into a line of its own and taken out again: a comment, two syntax errors, and a fault for the verifier.
TYPED = ["// note {}", "%typed{} = arith.addi", "func.func @typed{}() {{", '%typed{} = "arith.addi"() : () -> i32']
# How often the typist asks for a hover, which makes the server read the whole file.
EDITS_FOR_HOVER = 200


class Server:
    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.request("initialize", {"capabilities": {}})
        self.send({"method": "initialized", "params": {}})

    def send(self, message: dict[str, Any]) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = int(self.process.stdout.readline().split()[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))

    def request(self, method: str, parameters: Any) -> float:
        """The milliseconds until the answer."""
        start = time.perf_counter()
        self.send({"id": 1, "method": method, "params": parameters})
        while "id" not in self.receive():
            pass
        return milliseconds_since(start)

    def notify(self, method: str, version: int, document: dict[str, Any], **rest: Any) -> float:
        """The milliseconds until the diagnostics of this version."""
        start = time.perf_counter()
        self.send({"method": method, "params": {"textDocument": {"uri": URI, "version": version, **document}, **rest}})
        while self.receive().get("params", {}).get("version") != version:
            pass
        return milliseconds_since(start)

    def megabytes(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) // 1024


def milliseconds_since(start: float) -> float:
    return 1000 * (time.perf_counter() - start)


def spread(times: list[float]) -> str:
    ordered = sorted(times)
    return (
        f"median {statistics.median(times):.1f}, 99% {ordered[len(times) * 99 // 100]:.1f}, most {ordered[-1]:.1f} ms"
    )


def edits(program: str, file: str, count: str = "10000") -> None:
    text, server, chance = Path(file).read_text(), Server(program), random.Random(1)
    print(f"open: {server.notify('textDocument/didOpen', 0, {'languageId': 'mlir', 'text': text}):.0f} ms")
    lines = text.count("\n")
    times, hovers, memory = [], [], []
    for version in range(2, int(count) + 1, 2):
        start = {"line": (line := chance.randrange(lines)), "character": 0}
        typed = {"range": {"start": start, "end": start}, "text": chance.choice(TYPED).format(version) + "\n"}
        undone = {"range": {"start": start, "end": {"line": line + 1, "character": 0}}, "text": ""}
        times.append(server.notify("textDocument/didChange", version - 1, {}, contentChanges=[typed]))
        times.append(server.notify("textDocument/didChange", version, {}, contentChanges=[undone]))
        if version % EDITS_FOR_HOVER == 0:
            hovers.append(server.request("textDocument/hover", {"textDocument": {"uri": URI}, "position": start}))
            memory.append(server.megabytes())
    print(f"an edit: {spread(times)}")
    if hovers:
        print(f"a hover just after an edit: {spread(hovers)}")
        print("resident MB, evenly through the run:", *memory[:: max(1, len(memory) // 10)], memory[-1])
    server.request("shutdown", None)
    server.send({"method": "exit"})
    server.process.wait()


def load(program: str, file: str) -> None:
    """Each load is the first of a fresh process, as the tool's is. Neither time counts the start of the process."""
    timed = (
        "import mlirs, sys, time; t = time.perf_counter(); m = mlirs.load(sys.argv[1]); print(time.perf_counter() - t)"
    )
    pairs = []
    for _ in range(LOADS):
        in_python = 1000 * float(subprocess.check_output([sys.executable, "-c", timed, file]))
        start = time.perf_counter()
        subprocess.run([program, "--version"], stdout=subprocess.DEVNULL, check=True)
        start_up, start = milliseconds_since(start), time.perf_counter()
        elided = ["--mlir-elide-elementsattrs-if-larger=0", "--mlir-elide-resource-strings-if-larger=0"]
        subprocess.run([program, file, *elided], stdout=subprocess.DEVNULL, check=True)
        pairs.append((in_python, milliseconds_since(start) - start_up))
    python, tool = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"mlirs.load {python:.1f} ms, the tool {tool:.1f} ms, ratio {statistics.median(a / b for a, b in pairs):.2f}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["edits", *arguments] if len(arguments) in (2, 3):
            edits(*arguments)
        case ["load", program, file]:
            load(program, file)
        case _:
            sys.exit(__doc__)
