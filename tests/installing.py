"""A built wheel in a new environment, and a sealed room in which to run it."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

# Without capabilities, even root cannot write to what is read-only.
UNPRIVILEGED = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]
_LOOPBACK_ONLY = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
_TRACED = ["strace", "-f", "--seccomp-bpf", "-qq", "-e", "trace=connect,sendto,sendmsg,sendmmsg", "-e", "signal=none"]


def build_wheel(folder):
    """By way of the sdist, which is so checked too."""
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def install(wheel, folder):
    """The declared dependencies, and only they, are linked from this environment, since torch is 5 GB."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    for library in map(distribution, _with_their_own(PROJECT["dependencies"])):
        for name in {file.parts[0] for file in library.files} - {"..", "__pycache__"}:
            if not (packages / name).exists():
                (packages / name).symlink_to(library.locate_file(name))
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]
    subprocess.run([*pip, "install", "--no-index", "--quiet", wheel], check=True)
    make_read_only(packages / "uavwatch")
    return folder


def _with_their_own(requirements):
    found, waiting = set(), list(map(Requirement, requirements))
    while waiting:
        wanted = waiting.pop()
        for name, extra in {(canonicalize_name(wanted.name), extra) for extra in ("", *wanted.extras)} - found:
            found.add((name, extra))
            needs = map(Requirement, distribution(name).requires or ())
            waiting += [need for need in needs if not need.marker or need.marker.evaluate({"extra": extra})]
    return {name for name, _ in found}


def make_read_only(folder):
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)


class Room:
    """A new user's folder with the samples in it and no network. Every attempt to connect is recorded."""

    def __init__(self, environment, folder):
        self.folder, self.home, self._trace = folder / "work", folder / "home", folder / "trace"
        shutil.copytree(ROOT / "samples", self.folder / "samples")
        self.home.mkdir()
        # Nothing is inherited: CI=true, or an opt-out that the tests have set, would silence libraries.
        self._variables = {"PATH": f"{environment / 'bin'}:/usr/bin:/bin:/usr/sbin", "HOME": str(self.home)}
        self._variables |= {name: value for name, value in os.environ.items() if name.startswith("OPENBLAS_")}

    def run(self, *words):
        """The finished process, and the calls in which it or its children named an internet address."""
        line = [*_LOOPBACK_ONLY, *UNPRIVILEGED, *_TRACED, "-o", self._trace, *words]
        done = subprocess.run(line, cwd=self.folder, env=self._variables, capture_output=True, text=True, timeout=600)
        return done, re.findall(r".*sa_family=AF_INET.*", self._trace.read_text())
