"""The `mazemind` command, without the window."""

import signal
import sys

from . import _core


def main() -> int:
    """Runs the command on the process's arguments, and gives its exit status."""
    # The command answers Ctrl-C itself. Python would raise again once it had returned.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.command_line(["mazemind", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
