"""A temporary folder and the programs run for it. Neither outlives the job, however that ends."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple, Self

from advisor.host import keeper
from advisor.host.profile import dsh_home
from lexicon.message import AdvisorError, cause_of

_MAX_OUTPUT_BYTES = 32 * 2**20  # the largest answers of `pnpm view` are a few megabytes
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Outcome(NamedTuple):
    status: int | None  # None if we stopped it
    stdout: str
    stderr: str

    @property
    def output(self) -> str:
        """Both streams, as pnpm's versions disagree on where errors go."""
        return f"{self.stdout}\n{self.stderr}"


class Scratch:
    def __init__(self, cancelled: threading.Event | None = None) -> None:
        self._cancelled = cancelled or threading.Event()

    def __enter__(self) -> Self:
        keeper.clear_up_after_the_dead()
        self.folder = keeper.new_folder()
        self._keeper = subprocess.Popen(
            [sys.executable, "-m", keeper.__name__, self.folder],
            cwd=Path(__file__).parents[2],  # -m imports from here, so never the user's own folder
            env=os.environ | {"DSH_HOME": str(dsh_home())},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=_NO_WINDOW | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.folder.mkdir(mode=0o700)
        return self

    def __exit__(self, *_: object) -> None:
        keeper.clear_up(self.folder)
        self._keeper.kill()
        self._keeper.communicate()

    def check_not_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise AdvisorError("Cancelled, so nothing was changed.", "已取消，未做任何更改。")

    def subfolder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def run(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        seconds: float,
        folder: Path | None = None,
        *,
        until: Callable[[], bool] | None = None,
        terminal: bool = False,
    ) -> Outcome:
        """Never through a shell. With `until`, its input stays open, and it is stopped once that holds."""
        self.check_not_cancelled()
        with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr, ExitStack() as stack:
            streams = [subprocess.PIPE if until else subprocess.DEVNULL, stdout.fileno()]
            if terminal and sys.platform != "win32":
                screen, device = os.openpty()
                stack.callback(os.close, screen)
                stack.callback(os.close, device)
                os.set_blocking(screen, False)
                streams = [device, device]
            try:
                process = subprocess.Popen(
                    command,
                    cwd=folder,
                    env={**environment, keeper.MARK: self.folder.name},
                    stdin=streams[0],
                    stdout=streams[1],
                    stderr=stderr,
                    start_new_session=True,
                    creationflags=_NO_WINDOW,
                )
            except OSError as error:
                raise AdvisorError(
                    f"Can't run {command[0]}: {error.strerror}. Reinstall it, and try again.",
                    f"无法运行 {command[0]}：{cause_of(error).zh}。请重新安装后重试。",
                ) from error
            stack.enter_context(process)
            deadline = time.monotonic() + seconds
            try:
                while (status := process.poll()) is None and time.monotonic() < deadline and not (until and until()):
                    self._cancelled.wait(0.02)
                    self.check_not_cancelled()
                    if streams[0] == streams[1]:
                        with suppress(BlockingIOError):
                            os.read(screen, 2**16)  # a full screen buffer would block the program
            finally:
                if until or process.returncode is None:
                    keeper.stop_processes(self.folder)
                    process.kill()
            stdout.seek(0)
            stderr.seek(0)
            return Outcome(status, *(log.read(_MAX_OUTPUT_BYTES).decode(errors="replace") for log in (stdout, stderr)))
