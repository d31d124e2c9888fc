#!/usr/bin/env python3
"""Shows that the tests can fail: makes one small unsound change at a time, and lists those that no test notices.

Usage: tests/mutation/run.py FOLDER [PART_OF_A_NAME...]. It copies the project to FOLDER and works there.
"""
import pathlib
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator

HERE = pathlib.Path(__file__).resolve().parent


def mutants() -> Iterator[tuple[str, str, str]]:
    """Each is a file under lib/everypath, some text of it, and what to put there."""
    file = ""
    for line in (HERE / "mutants.txt").read_text().splitlines():
        if line.startswith("  "):
            old, new = line.strip().split(" ==> ")
            yield file, old, new
        elif line and not line.startswith("#"):
            file = line


def failure(command: str, folder: pathlib.Path, seconds: int = 3600) -> str:
    """Empty if the command succeeds; else the test that failed, or the command itself."""
    run = subprocess.run(["timeout", str(seconds), "sh", "-c", command], cwd=folder, capture_output=True, text=True)
    test = re.search(r"TEST CASE: +(.*)", run.stdout)
    return "" if run.returncode == 0 else test[1] if test else f"status {run.returncode} from {command}"


def outcome(folder: pathlib.Path, file: str) -> str:
    if failure("cmake --build build --target everypath_tests", folder):
        return "BROKEN"
    # The likeliest tests go first.
    near = "cells" if "cells/" in file else "numbers" if file.startswith("numbers") else "columns"
    tests = "build/tests/everypath_tests --abort-after=1"
    for command in (f"{tests} --source-file='*/lib/*{near}*'", f"{tests} --source-file-exclude='*/lib/*{near}*'",
                    "build/everypath check cases"):
        if killer := failure(command, folder, 400):
            return f"killed by: {killer}"
    return "SURVIVED"


def main() -> int:
    folder = pathlib.Path(sys.argv[1]).resolve()
    # With new dates, or a second run would keep objects that are out of date.
    shutil.copytree(HERE.parent.parent, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("build*", ".git"),
                    copy_function=shutil.copy)
    subprocess.run(["cmake", "-B", "build", "-G", "Ninja", "-DEVERYPATH_TESTS=ON"], cwd=folder, check=True)
    if (baseline := outcome(folder, "")) != "SURVIVED":
        sys.exit(f"without any change: {baseline}")
    missed = 0
    for file, old, new in mutants():
        if sys.argv[2:] and not any(part in f"{file} {old} ==> {new}" for part in sys.argv[2:]):
            continue
        path = folder / "lib/everypath" / file
        text = path.read_text()
        changed, count = re.subn(r"\s+".join(map(re.escape, old.split())), lambda _: new, text, count=1)
        path.write_text(changed)
        result = outcome(folder, file) if count else "STALE"
        path.write_text(text)
        missed += not result.startswith("killed")
        print(f"{file}: {old} ==> {new}\n    {result}", flush=True)
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
