"""Git, with none of the machine's own settings."""

import os
import subprocess

from driver import BIN

ENVIRONMENT = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull,
               "PATH": f"{BIN}:{os.environ['PATH']}"}


def git(folder, *words, status=0):
    done = subprocess.run(
        ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *words],
        cwd=folder.path, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def commit(folder):
    git(folder, "add", ".")
    git(folder, "commit", "--allow-empty", "-m", "Edit")
    return git(folder, "rev-parse", "HEAD").strip()
