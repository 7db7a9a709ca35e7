"""Runs the installed command as a user would."""

import json
import subprocess
import sys
from pathlib import Path

COMPANION = str(Path(sys.executable).with_name("companion"))


def run(*args, stdin=None, **options):
    command = [COMPANION, *map(str, args)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, **options)


def run_json(*args, **options):
    done = run(*args, "--json", **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]
