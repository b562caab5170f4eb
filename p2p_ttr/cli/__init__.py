"""The `ttr-peer` command. Each subcommand is a module, imported only when it is needed."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from maps import MapError
from p2p_ttr.advice import own_command
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.streams import is_closed_pipe, is_terminal

__all__ = ["main"]

_COMMANDS = (
    *("host", "join", "solo", "resume"),
    *("games", "replay", "verify", "score", "maps"),
    *("bot", "arena", "doctor"),
)
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        command = own_command() + self.prog.removeprefix("ttr-peer")
        raise BadInput(f"{self.prog}: {message}. See `{command} --help`.")


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command, and returns its exit status."""
    _tolerate_any_text()
    try:
        words = list(sys.argv[1:] if argv is None else argv)
        parser = _parser(words)
        args = parser.parse_args(words)
        if args.command not in (None, *words[:1]):
            # The command's own defaults would silently replace them.
            parser.error(f"put the flags after the word {args.command}")
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except (Failure, MapError) as error:
        print(error, file=sys.stderr)
        return error.status if isinstance(error, Failure) else BadInput.status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if not is_closed_pipe(error):
            print(f"The system refused: {error}. Mend that, and try again.", file=sys.stderr)
        # Keeps Python from complaining once more when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Failure.status


def _parser(words: list[str]) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="ttr-peer",
        description="Ticket to Ride between laptops. With no command, opens the start screen.",
    )
    chosen = [word for word in words[:1] if word in _COMMANDS]
    if not chosen:
        start = importlib.import_module(f"{__name__}.start")
        start.configure(parser)
        parser.set_defaults(run=start.run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for name in chosen or _COMMANDS:
        module = importlib.import_module(f"{__name__}.{name}")
        summary = (module.__doc__ or "").splitlines()[0]
        command = commands.add_parser(name, help=summary, description=summary)
        module.configure(command)
        command.set_defaults(run=module.run)
    return parser


def _tolerate_any_text() -> None:
    """Pipes carry UTF-8 on every platform, and no name is too odd for a console."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if is_terminal(stream) else "utf-8", errors="replace")
