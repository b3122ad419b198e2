"""Run `ribolearn classify`. The answer is the number of its rows and their checksum.

The time and the peak memory are those of the whole command, as the system reports
them to its parent. The output goes to a file.
"""

import os
import sys
import time
import zlib
from subprocess import PIPE, Popen

from side import Reply, Run, Task, serve

# The unit of `ru_maxrss`.
BYTES = 1 if sys.platform == "darwin" else 1024


def prepare(task: Task) -> Run:
    """Count the records."""
    fasta, output = task.folder / "records.fa", task.folder / "classes.tsv"
    command = [task.method, "classify", "--quiet", "--threads", str(task.threads)]
    with fasta.open("rb") as lines:
        records = sum(line.startswith(b">") for line in lines)

    def run() -> Reply:
        with output.open("wb") as table:
            start = time.perf_counter()
            if task.settings["pipe"]:
                with Popen(["cat", fasta], stdout=PIPE) as cat:
                    child = Popen(command, stdin=cat.stdout, stdout=table)
            else:
                child = Popen([*command, fasta], stdout=table)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - start
        rows, checksum = -1, 0
        with output.open("rb") as written:
            for line in written:
                rows, checksum = rows + 1, zlib.crc32(line, checksum)
        if status or rows != records:
            sys.exit(f"{task.method} classified {max(rows, 0)} of {records} records")
        name = f"Itself on {task.threads} thread"
        return Reply(name, seconds, [rows, checksum], BYTES * usage.ru_maxrss, records)

    return run


if __name__ == "__main__":
    serve(prepare)
