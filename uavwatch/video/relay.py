"""SRT through the `ffmpeg` program, since PyAV's wheels are built without it."""

import shutil
import subprocess
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO
from urllib.parse import unquote

from uavwatch.core.errors import SettingsError

_ARGUMENTS = (
    "-nostdin -v quiet -protocol_whitelist pipe,fd,srt,udp -analyzeduration 1 -fpsprobesize 0 -f concat -safe 0 "
    "-i pipe:0 -map 0:v:0 -c copy -flush_packets 1 -muxdelay 0 -f mpegts pipe:1"
)


class Relay:
    def __init__(self, url: str, options: Mapping[str, str], owner: str) -> None:
        program = shutil.which("ffmpeg")
        if program is None:
            raise SettingsError(f"SRT, which {owner} uses, needs the ffmpeg program on PATH.")
        self._command = [program, *_ARGUMENTS.split()]
        # Older releases do not decode a query, so its values are given as options.
        url, _, query = url.partition("?")
        pairs = (pair.partition("=") for pair in query.split("&") if pair)
        options = {**options, **{key: unquote(value) for key, _, value in pairs}}
        # The address goes in as a playlist, since anyone on the machine can read a command line.
        lines = [f"file {_quoted(url)}", *(f"option {key} {_quoted(options[key])}" for key in options)]
        if not all(map(str.isprintable, lines)):
            raise SettingsError(f"The address and options of {owner} may not hold control characters.")
        self._playlist = "\n".join(lines).encode()

    @contextmanager
    def opened(self, abandoned: threading.Event) -> Iterator[IO[bytes]]:
        """The video as MPEG-TS, copied without re-encoding. Setting `abandoned` ends it."""
        pipe = subprocess.PIPE
        with subprocess.Popen(self._command, 0, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
            assert process.stdin and process.stdout

            def end_once_abandoned() -> None:
                while process.poll() is None and not abandoned.wait(1):
                    pass
                process.kill()

            threading.Thread(target=end_once_abandoned, name="uavwatch-relay", daemon=True).start()
            try:
                process.stdin.write(self._playlist)
                process.stdin.close()
                yield process.stdout
            finally:
                process.kill()


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "'\\''") + "'"
