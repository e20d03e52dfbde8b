"""Add up the branch stacks that "perf script" prints; see other-architectures.sh."""

import collections
import re
import sys

MAPPING = re.compile(r"PERF_RECORD_MMAP.*\[(0x\w+)\((0x\w+)\) @ (\w+).*\]: \S+ (\S+)")
ENTRY = re.compile(r"(0x\w+)\(.*?\)/(0x\w+)\(")
mappings = []
branches = collections.Counter()
periods = []


def locate(address):
    for start, size, offset, path in reversed(mappings):
        if start <= address < start + size:
            if path.startswith("[kernel"):
                return "vmlinux", address - start
            return path.rpartition("/")[2], address - start + offset
    raise SystemExit(f"nothing is mapped at {address:#x}")


for line in sys.stdin:
    if found := MAPPING.search(line):
        mappings.append((*(int(field, 0) for field in found.groups()[:3]), found[4]))
        continue
    period = int(line.split()[0])
    stack = [(locate(int(source, 0)), locate(int(target, 0)))
             for source, target in ENTRY.findall(line) if int(source, 0)]
    for (image, source), (target_image, target) in stack:
        branches[image, source, target if target_image == image else 0] += period
    ranges = sum(start[0] == end[0] and 0 <= end[1] - start[1] <= 65536
                 for (end, _), (_, start) in zip(stack, stack[1:]))
    periods += [period] * (1 + len(stack) + ranges)

for (image, source, target), total in branches.items():
    print(f"{image} {source:x}->{target:x}:{max(1, round(total * len(periods) / sum(periods)))}")
