"""The `ttr-peer` command. Each subcommand is a module, imported only when it is needed."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from engine.phrases import phrase, reason
from p2p_ttr.cli import flags
from p2p_ttr.cli.argparse_words import WideFormatter, translated_argparse
from p2p_ttr.cli.language_flag import add_language_flag, choose_language
from p2p_ttr.client.language import shown, tr
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.program import own_command
from p2p_ttr.streams import is_closed_pipe, is_terminal

__all__ = ["main"]

_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    """With `--lang`, and with help that is wrapped by the width of its characters."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{**options, "formatter_class": WideFormatter})
        add_language_flag(self)

    def _get_option_tuples(self, option_string: str) -> Any:
        # `--l` has always meant `--level`.
        return [it for it in super()._get_option_tuples(option_string) if it[0].dest != "lang"]

    def error(self, message: str) -> NoReturn:
        command = own_command() + self.prog.removeprefix("ttr-peer")
        raise BadInput(
            phrase(
                "{prog}: {message}. See `{command} --help`.",
                prog=self.prog,
                message=message,
                command=command,
            )
        )


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command, and returns its exit status."""
    _tolerate_any_text()
    try:
        words = choose_language(sys.argv[1:] if argv is None else argv)
        with translated_argparse():
            parser = _parser(words)
            args = parser.parse_args(words)
        if args.command not in (None, *words[:1]):
            # The command's own defaults would silently replace them.
            parser.error(phrase("put the flags after the word {word}", word=args.command))
        status = _run(args)
        sys.stdout.flush()
        return status
    except Failure as error:
        print(shown(error), file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if not is_closed_pipe(error):
            print(
                tr("The system refused: {error}. Mend that, and try again.", error=error),
                file=sys.stderr,
            )
        # Keeps Python from complaining once more when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Failure.status


def _run(args: argparse.Namespace) -> int:
    from maps import MapError  # slow to load, and `--version` needs no map

    try:
        return int(args.run(args))
    except MapError as error:
        raise BadInput(reason(error)) from None


def _start_screen(args: argparse.Namespace) -> int:
    from p2p_ttr.cli.playing import play

    if args.json and not args.web:
        raise BadInput(
            phrase(
                "--json needs a command, or --web. See `{command} --help`.", command=own_command()
            )
        )
    return play(args, None)


def _summaries() -> dict[str, str]:
    """The commands, each with the line that `--help` gives it."""
    return {
        "learn": tr("Learn to play, in a short guided game."),
        "host": tr("Open a table for friends to join."),
        "join": tr("Join a table, or watch it."),
        "solo": tr("Play against bots, with no network."),
        "resume": tr("Go back to an unfinished game."),
        "games": tr("List the saved games."),
        "tally": tr("Show the standings over the latest game and its rematches."),
        "replay": tr("Step through a finished game with all hands open."),
        "review": tr("Show what decided a finished game: chances, luck and mistakes."),
        "verify": tr("Check a game's record offline: signatures, proofs, seeds, rules and score."),
        "score": tr("Score finished positions, such as a game on a real table."),
        "maps": tr("List the maps, draw one, print one to edit, check a file, or import one."),
        "bot": tr(
            "Answer each `turn` event on standard input with one action, as a chess engine would."
        ),
        "arena": tr(
            "Play bots against each other, with seats rotated, and report their win rates."
        ),
        "doctor": tr("Say why laptops can't find or reach each other, and what to do."),
    }


def _parser(words: list[str]) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="ttr-peer",
        description=tr("Ticket to Ride between laptops. With no command, opens the start screen."),
    )
    summaries = _summaries()
    chosen = [word for word in words[:1] if word in summaries]
    if not chosen:
        from importlib.metadata import version

        parser.add_argument(
            "--version",
            action="version",
            version=f"ttr-peer {version('ttr-peer')}",
            help=tr("show program's version number and exit"),
        )
        flags.add_seat_flags(parser)
        flags.add_lan_flags(parser)
        parser.set_defaults(run=_start_screen)
    commands = parser.add_subparsers(title=tr("commands"), metavar="COMMAND", dest="command")
    for name in chosen or summaries:
        command = commands.add_parser(name, help=summaries[name], description=summaries[name])
        if name in words:
            module = importlib.import_module(f"{__name__}.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def _tolerate_any_text() -> None:
    """Pipes carry UTF-8 on every platform, and no name is too odd for a console."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if is_terminal(stream) else "utf-8", errors="replace")
