import io

import pytest

from damcore_support.decoding import decoded

WESTERN = [
    "José Müller",
    "Één",
    "Zoë",
    "½",
    "à",
    "€ 5",
    "«à côté»",
    "ÉÉN",
    "Søren – ‘Ågård’",
    "Anna",
]
CYRILLIC = ["Иванов Пётр", "Чижов", "Георгиев А.", "Шварцман Александр"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
GAME = '[Event "b"]\n1. 32-28 19-23 2. 28x19 14x23 *\n'


def read(content, encoding=None):
    return decoded(io.BytesIO(content), encoding).read()


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(WESTERN, "cp1252"), (CYRILLIC, "cp1251"), *((WESTERN + CYRILLIC, each) for each in UNICODE)],
)
def test_a_name_reads_as_it_was_saved(names, encoding):
    for name in names:
        tag = f'[White "{name}"]\n'
        for text in (tag, tag + GAME * 300, GAME * 300 + tag, f"W:W31-50:B1-20 # {name}"):
            assert read(text.encode(encoding)) == text


def test_a_collection_joined_from_files_in_two_encodings():
    parts = [GAME * 30_000, "Zoë\n", "José\n"]
    assert read(b"".join(map(str.encode, parts, ["ascii", "utf-8", "cp1252"]))) == "".join(parts)


def test_an_encoding_overrules():
    assert read("Łódź".encode("cp1250"), "cp1250") == "Łódź"
    for name in ("klingon", "hex"):
        with pytest.raises(ValueError, match="unknown encoding"):
            read(b"", name)
