"""The catalogues hold exactly the messages of the source, and a language is one file."""

import ast
import json
import os
import runpy
import shutil
import string
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po, write_po

from tests.web.served import Server

ROOT = Path(__file__).parents[2]
SUPPORT = ROOT / "src" / "damcore_support"
# Click fills some of its fields with English words, so a translation may leave those out.
ENGLISH_FIELDS = {"{number_type}", "{name}"}


@pytest.fixture(scope="module")
def messages(tmp_path_factory):
    template = tmp_path_factory.mktemp("messages") / "damcore.pot"
    arguments = ["-F", ROOT / "pyproject.toml", "--ignore-dirs=.*", "-o", template, ROOT / "src"]
    CommandLineInterface().run(["pybabel", "-q", "extract", *map(str, arguments)])
    return catalogue_in(template)


def catalogue_in(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    """A field of no width hides what English has no need of, and a translation may show it."""
    return {
        "{" + name + f"!{conversion}" * bool(conversion) + f":{spec}" * bool(spec) + "}"
        for form in forms(text)
        for _, name, spec, conversion in string.Formatter().parse(form.replace(":.0}", "}"))
        if name is not None
    }


def faults(catalogue, messages):
    wanted = {(each.context, *forms(each.id)): each for each in messages if each.id}
    found = {(each.context, *forms(each.id)): each for each in catalogue if each.id}
    yield from (("stale", key) for key in [*found.keys() - wanted.keys(), *catalogue.obsolete])
    for key, message in wanted.items():
        is_clicks = any(name.endswith("language.py") for name, _ in message.locations)
        if key not in found or not all(forms(found[key].string)):
            yield "missing", key
        elif found[key].fuzzy:
            yield "fuzzy", key
        elif (fields(found[key].string) ^ fields(message.id)) - (
            fields(message.id) & ENGLISH_FIELDS if is_clicks else set()
        ):
            yield "other fields", key


@pytest.mark.parametrize("path", list(SUPPORT.glob("locale/*.po")), ids=lambda path: path.stem)
def test_a_catalogue_is_up_to_date(path, messages):
    assert list(faults(catalogue_in(path), messages)) == []


def test_messages_are_found_in_private_packages_templates_and_scripts(messages):
    files = {Path(name) for message in messages for name, _line in message.locations}
    assert {".py", ".html", ".js"} <= {file.suffix for file in files}
    assert "_text" in {file.parent.name for file in files}


def test_each_kind_of_fault_is_found():
    messages, catalogue = Catalog(), Catalog(locale="nl")
    for message in ("good {x}", "absent", "empty", "doubted", "field {x}", ("{n} a", "{n} b")):
        messages.add(message)
    catalogue.add("good {x}", "goed {x}")
    catalogue.add("empty", "")
    catalogue.add("doubted", "twijfel", flags=["fuzzy"])
    catalogue.add("field {x}", "veld {y}")
    catalogue.add(("{n} a", "{n} b"), ("{n} a", ""))
    catalogue.add("gone", "weg")
    assert {key[1]: fault for fault, key in faults(catalogue, messages)} == {
        "gone": "stale",
        "absent": "missing",
        "empty": "missing",
        "doubted": "fuzzy",
        "field {x}": "other fields",
        "{n} a": "missing",
    }


def test_every_message_can_be_extracted_and_filled():
    """A slip here would show only when that error happens, or only in another language."""
    slips = []
    for path in ROOT.glob("src/**/*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = getattr(getattr(call, "func", None), "id", None)
            if ids := {"_": slice(1), "ngettext": slice(2), "pgettext": slice(2)}.get(name):
                texts = [getattr(argument, "value", None) for argument in call.args[ids]]
                given = {keyword.arg for keyword in call.keywords}
                if not all(isinstance(text, str) for text in texts):
                    slips.append(f"{path}:{call.lineno}: not a literal")
                elif given and None not in given:
                    needed = {f for text in texts for _, f, _, _ in string.Formatter().parse(text)}
                    if needed - given - {None, "n" if name == "ngettext" else None}:
                        slips.append(f"{path}:{call.lineno}: a field is not filled")
    assert slips == []


@pytest.fixture
def pseudo_language(messages, tmp_path, monkeypatch):
    """Programs get a copy of the support package, whose only change is the file eo.po."""
    folder = shutil.copytree(SUPPORT, tmp_path / SUPPORT.name) / "locale"
    catalogue = Catalog(locale="eo", fuzzy=False)
    for message in messages:
        if message.id and fields(message.id) | set(filter(str.isalpha, str(message.id))):
            marked = [f"⟦{form}⟧" for form in forms(message.id)]
            text = marked if message.pluralizable else marked[0]
            catalogue.add(message.id, text, context=message.context)
    with (folder / "eo.po").open("wb") as file:
        write_po(file, catalogue)
    runpy.run_path(str(ROOT / "setup.py"))["compile_catalogues"](folder)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def test_a_third_language_is_one_file(pseudo_language, run, tmp_path):
    def said(*command, stdin=""):
        finished = run(*command, "--lang", "eo", stdin=stdin)
        return finished.stdout + finished.stderr

    assert "⟦Best move" in said("damcore", "analyse", "--depth=1")
    assert said("damcore", "moves", "W:W77:B1").startswith("⟦error: ⟦")
    assert said("klaberjass", "play", "--frob").startswith("⟦error: ⟦No such option")
    hand = "--hand=JH 9H AH AS TS 7C 8C 7D"
    assert "⟦" in said("klaverjas", "advise", "--seat=S", hand, "--leader=S", "--samples=1")
    report = said("damcore", "review", "-", "--depth=1", "--html=-", stdin="1. 32-28 19-23 *")
    assert 'lang="eo"' in report
    assert "⟦" in report

    server = Server(tmp_path / "games")
    try:
        catalogues = json.loads(server.send("GET", "/catalogues.json")[1])
    finally:
        server.stop()
    assert catalogues["eo"]["messages"]["My games"] == ["⟦My games⟧"]
