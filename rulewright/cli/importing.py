"""`rulewright import`."""

import os
from argparse import Namespace
from pathlib import Path

from rulewright.file_paths import shown_path
from rulewright.importing.importer import import_book

# The whole list is in a file, so a long one need not push the rest out of sight.
MAX_OMISSIONS_PRINTED = 30
MAX_CHARACTERS_PRINTED = 300


def import_file(options: Namespace) -> None:
    book = import_book(options.file, Path(), Path(options.into) if options.into else None)
    if book.omissions_file:
        print("Not carried over, or changed:")
        for note in book.omissions[:MAX_OMISSIONS_PRINTED]:
            is_long = len(note) > MAX_CHARACTERS_PRINTED
            print(
                f"  {note[:MAX_CHARACTERS_PRINTED].rpartition(' ')[0] + ' …' if is_long else note}"
            )
        if (more := len(book.omissions) - MAX_OMISSIONS_PRINTED) > 0:
            print(f"  And {more} more.")
        print(f"The whole list is in {shown_path(book.omissions_file)}, which is not published.\n")
    made = _counted(book.pages, "page")
    made += f" and {_counted(book.pictures, 'picture')}" if book.pictures else ""
    print(f"Imported {book.title} as {made}, in {shown_path(book.folder)}{os.sep}")
    if book.is_among_pages:
        print(f"Now move {options.file} away, or start its name with _, or it will be a page too.")
    print("To see it:\n  rulewright serve")


def _counted(things: list[str], name: str) -> str:
    return f"{len(things)} {name}{'' if len(things) == 1 else 's'}"
