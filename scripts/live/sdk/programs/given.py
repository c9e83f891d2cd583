"""The same as given.mjs and own-tools.mjs."""

import json
import subprocess
import sys
from pathlib import Path

url, out, *prompts = sys.argv[1:]
api_key = "not-a-key"


def save(name: str, value: object) -> None:
    Path(out, f"{name}.json").write_text(json.dumps(value))


def run_command(command: str) -> dict:
    """Runs a command."""
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    return {"stdout": done.stdout, "stderr": done.stderr, "returncode": done.returncode}


def read_file(path: str) -> str:
    """Reads a file."""
    return Path(path).read_text()


def write_file(path: str, content: str) -> str:
    """Writes a file."""
    Path(path).write_text(content)
    return "Written."


def edit_file(path: str, old_string: str, new_string: str) -> str:
    """Replaces a text in a file."""
    text = read_file(path)
    if old_string not in text:
        raise ValueError("That text is not in the file.")
    return write_file(path, text.replace(old_string, new_string))


file_tools = [read_file, write_file, edit_file]
