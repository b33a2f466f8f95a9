"""The `rulewright` command. Each subcommand imports only what it needs, so that dice are quick."""

import atexit
import gc
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from rules_core import RulesError


def main(arguments: Sequence[str] | None = None) -> int:
    options, rest = parser().parse_known_args(arguments)
    if "inputs" in options and not any(word.startswith("-") for word in rest):
        options.inputs += rest  # argparse leaves out those that follow an option.
    elif rest:
        parser().error(f"unrecognized arguments: {' '.join(rest)}")
    module, function = options.run
    # A build makes a million objects that all last to its end. Searching them for garbage as often
    # as Python would takes a tenth of its time.
    gc.set_threshold(100_000)
    # Nor need they be searched one last time as the process ends.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, TextIOWrapper):
        # A pipe on Windows can't otherwise take "−", and a file's name may be no text at all.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        getattr(import_module(f"rulewright.cli.{module}"), function)(options)
    except RulesError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or exiting flushes again.
        return 1
    except OSError as error:
        print(f"{error.filename}: {error.strerror}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def parser() -> ArgumentParser:
    top = ArgumentParser(prog="rulewright", description="Publish a tabletop game's rules.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, module: str, summary: str, function: str = "") -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=(module, function or name))
        return added

    new = command("new", "new", "Start a project, with a small game to change into your own.")
    new.add_argument("folder", nargs="?", default=".", help="where to put it (default: here)")
    new.add_argument(
        "--install",
        metavar="SOURCE",
        help="the wheel or git URL that its workflow installs Rulewright from",
    )

    summary = "Turn a Homebrewery brew, or one long Markdown file, into pages."
    importing = command("import", "importing", summary, "import_file")
    importing.add_argument("file", metavar="FILE", help="it is read, and never changed")
    importing.add_argument(
        "--into", metavar="FOLDER", help="default: a new game in docs/, named after the book"
    )

    command("schema", "new", "Print the JSON Schema of game.yml, for an editor.")

    check = command("check", "publishing", "Report every problem in the project.")
    build = command("build", "publishing", "Write the site, with its PDFs, to site/.")
    for each in (check, build):
        each.add_argument("--strict", action="store_true", help="treat warnings as errors")
    build.add_argument("--zip", metavar="FILE", help="write one archive instead, as for itch.io")
    serve = command("serve", "serve", "Show the site, and reload it on every change.")
    serve.add_argument("--address", help="default: 127.0.0.1:8000")
    pdf = command("pdf", "pdf", "Write the PDFs alone.")
    pdf.add_argument("games", nargs="*", metavar="GAME", help="default: every game")
    pdf.add_argument("--output", default="pdf", metavar="FOLDER", help="default: %(default)s")
    export = command(
        "export", "publishing", "Write a plain folder that MkDocs or Zensical can build."
    )
    export.add_argument("folder", nargs="?", default="export", help="default: %(default)s")

    calc = command("calc", "calc", "Run one of a game's calculators.")
    calc.add_argument("game", metavar="GAME", help="its id, or its folder")
    calc.add_argument("calculator", metavar="CALCULATOR")
    calc.add_argument("inputs", nargs="*", metavar="name=value", help="inputs and switches")
    roll = command("roll", "dice", "Roll dice.")
    odds = command("odds", "dice", "Show the exact odds of dice.")
    for each in (roll, odds):
        each.add_argument("expression", nargs="+", metavar="DICE", help="such as 4d6kh3")
    for each in (calc, roll):
        faces = each.add_mutually_exclusive_group()
        faces.add_argument("--seed", type=int, help="the same seed gives the same roll")
        faces.add_argument(
            "--dice", metavar="FACES", help="faces rolled at the table, such as 14,3"
        )
    for each in (calc, roll, odds):
        each.add_argument("--json", action="store_true", help="print JSON")
    return top
