"""Has Typst set one job, and says what stopped it in the author's terms."""

import json
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
from pypdf import PdfReader

from rules_core import RulesError
from rulewright.fonts import print_fonts
from rulewright.printing.fallback import copy_fonts, refused_texts
from rulewright.printing.jobs import Job

TEMPLATES = Path(__file__).parent / "templates"


class BadFileError(RulesError):
    """One of the author's pictures or fonts can't be read."""

    def __init__(self, file: Path, message: str):
        super().__init__(message)
        self.file = file


def page_count(pdf: bytes) -> int:
    return PdfReader(BytesIO(pdf)).get_num_pages()


def typeset(job: Job) -> bytes:
    """The job's PDF. Raises BadFileError, or else a plain RulesError."""
    # Typst sees this folder and nothing else.
    with TemporaryDirectory(prefix="rulewright-") as scratch:
        folder = Path(shutil.copytree(TEMPLATES, Path(scratch, "job")))
        for name, file in job.images.items():
            shutil.copyfile(file, folder / name)
        families = {
            use: _families(files, folder / "fonts" / use) for use, files in job.fonts.items()
        }
        copy_fonts(job.fallback.files, folder / "fonts" / "installed")
        fonts = typst.Fonts(
            include_system_fonts=False, font_paths=[print_fonts(), folder / "fonts"]
        )
        data = job.data | {"fonts": families}
        (folder / "data.json").write_text(json.dumps(data), encoding="utf-8")
        try:
            if job.edition.kind != "booklet":
                return _compile(folder / f"{job.edition.kind}.typ", fonts)
            pages = _compile(folder / "book.typ", fonts)
            (folder / "book.pdf").write_bytes(pages)
            # Typst can't vouch for pages that it places as pictures, so this one is not PDF/UA.
            imposing = typst.Compiler(
                folder / "booklet.typ",
                font_paths=fonts,
                sys_inputs={"pages": str(page_count(pages))},
            )
            return _bytes(imposing.compile())
        except typst.TypstError as error:
            _try_images(job, folder, fonts)
            if missing := refused_texts(error):
                raise RulesError(
                    f"{job.edition.name} can't be made: no font has '{missing[0]}'."
                ) from None
            raise RulesError(f"{job.edition.name} can't be made: {error.message}.") from None


def _compile(template: Path, fonts: typst.Fonts) -> bytes:
    compiler = typst.Compiler(template, font_paths=fonts)
    pdf, warnings = compiler.compile_with_warnings(pdf_standards="ua-1")
    if has_settled(warnings):
        return _bytes(pdf)
    # "p. 10" can push its target to page 9, where "p. 9" pulls it back. With the same room for
    # every number, which looks a little worse, no reference can move a page.
    return _bytes(compiler.compile(pdf_standards="ua-1", sys_inputs={"steady": ""}))


def has_settled(warnings: list[typst.TypstWarning]) -> bool:
    """Whether Typst's layout came to rest, so that every page reference is right."""
    return not any("converge" in warning.message for warning in warnings)


def _bytes(pdf: object) -> bytes:
    assert isinstance(pdf, bytes)
    return pdf


def _families(files: list[Path], folder: Path) -> list[str]:
    """Copy fonts to where Typst looks, and give the names that it knows them by."""
    families: list[str] = []
    for index, file in enumerate(files):
        own = folder / str(index)
        own.mkdir(parents=True)
        shutil.copyfile(file, own / file.name)
        found = typst.Fonts(False, False, [own]).families()
        if not found:
            raise BadFileError(file, f"'{file.name}' is not a TrueType or OpenType font.")
        families += found
    return list(dict.fromkeys(families))


def _try_images(job: Job, folder: Path, fonts: typst.Fonts) -> None:
    """Raise BadFileError for a picture that Typst can't read. Its own error does not say which."""
    for name, file in job.images.items():
        try:
            typst.Compiler(f'#image("{name}")'.encode(), root=folder, font_paths=fonts).compile()
        except typst.TypstError as error:
            raise BadFileError(file, f"'{file.name}' can't be printed: {error.message}.") from None
