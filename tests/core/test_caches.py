import os
import subprocess
import sys

import pytest

from tests.installing import ROOT, UNPRIVILEGED, make_read_only
from uavwatch.detectors.cache import entry_for

MODEL = "owner/model"
SCRIPT = f"""
import numba
from uavwatch.core.kernels import kernel
from uavwatch.detectors.cache import entry_for

@kernel
def double(number):
    return 2 * number

assert double(2) == 4 and not numba.config.CACHE_DIR
print(len(double.stats.cache_hits), entry_for({MODEL!r}, quantised=True), entry_for({MODEL!r}, quantised=False))
"""


@pytest.fixture
def run_at_home(tmp_path):
    """From a read-only folder, as a user who can write only to the temporary one."""
    (tmp_path / "tmp").mkdir()
    (script := tmp_path / "locked" / "script.py").parent.mkdir()
    script.write_text(SCRIPT)

    def run(home):
        make_read_only(script.parent)
        variables = {"PATH": os.defpath, "HOME": str(home), "TMPDIR": str(tmp_path / "tmp"), "PYTHONPATH": str(ROOT)}
        line = [*(UNPRIVILEGED if os.getuid() == 0 else ()), sys.executable, "-B", script]
        return subprocess.run(line, env=variables, capture_output=True, text=True)

    return run


def test_without_a_home_the_cache_is_kept_in_a_private_temporary_folder(run_at_home, tmp_path):
    first, second = (run_at_home(tmp_path / "locked" / "absent").stdout.split() for _ in range(2))
    (stand_in,) = (tmp_path / "tmp").iterdir()
    assert (first[0], second[0]) == ("0", "1")
    assert first[1].startswith(str(stand_in))
    assert stand_in.stat().st_mode & 0o777 == 0o700


def test_a_read_only_cache_still_gives_the_models_in_it(run_at_home, tmp_path):
    kept = tmp_path / "locked" / ".cache" / "uavwatch" / "models" / entry_for(MODEL, quantised=True).name
    kept.mkdir(parents=True)
    _, found, new = run_at_home(tmp_path / "locked").stdout.split()
    assert found == str(kept)
    assert new.startswith(str(tmp_path / "tmp"))


def test_a_temporary_folder_that_others_can_write_to_is_refused(run_at_home, tmp_path):
    (shared := tmp_path / "tmp" / f"uavwatch-{os.getuid()}").mkdir()
    shared.chmod(0o777)
    assert "is not private; set UAVWATCH_CACHE" in run_at_home(tmp_path / "locked").stderr
    assert not any(shared.iterdir())
