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
    "½-½",
    "geëindigd in één zet",
    "28××19 ÷÷÷",
]
CYRILLIC = ["Иванов Пётр", "Чижов", "Георгиев А.", "Шварцман Александр", "Ян Ли", "Ким"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
GAME = '[Event "b"]\n1. 32-28 19-23 2. 28x19 14x23 *\n'


def read(content, encoding=None):
    return told(content, encoding)[0]


def told(content, encoding=None):
    notices = []
    file = decoded(io.BytesIO(content), encoding, name="a.pdn", notify=notices.append)
    return file.read(), file.encoding, notices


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


@pytest.mark.parametrize(
    ("text", "encoding", "line"),
    [
        (GAME + "Zoë\nJosé", "Windows-1252", 3),
        (GAME * 30_000 + "Ян Ли\n" + GAME * 30_000 + "Чижов", "Windows-1251", 60_001),
        ('[White "Шварцман Александр"]\n[Black "Чижов Алексей"]', "KOI8-R", 1),
        ("Zoë", "UTF-16", 1),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_not_utf8_is_named_once(text, encoding, line):
    found, taken, (notice,) = told(text.encode(encoding))
    assert (found, taken) == (text, encoding)
    assert notice.startswith(f"a.pdn, line {line}: not UTF-8, so read as {encoding};")
    assert "--encoding" in notice


def test_russian_long_after_the_first_sign_that_is_not_ascii():
    text = "«1»\n" + GAME * 30_000 + "Чижов"
    assert told(text.encode("cp1251"))[:2] == (text, "Windows-1251")


def test_another_latin_encoding_does_not_turn_cyrillic():
    assert told("Rīga Bērziņš".encode("cp1257"))[1] == "Windows-1252"


def test_utf8_and_a_chosen_encoding_get_no_notice():
    text = "a" + "Ян Ли ½\n" * 200_000
    for line_end in ("\n", "\r", "\r\n"):
        assert told(text.replace("\n", line_end).encode()) == (text, "UTF-8", [])
    assert told("\ufeffZoë".encode(), "utf8") == ("Zoë", "utf8", [])
    assert told("Rīga".encode("cp1257"), "cp1257") == ("Rīga", "cp1257", [])


def test_bytes_that_do_not_fit_are_reported_with_their_place():
    text, _, notices = told(b"one\r\nZo\xeb\n", "utf-8")
    assert text == "one\nZo\ufffd\n"
    assert notices == ["a.pdn, line 2, column 3: bytes that are not utf-8 are shown as \ufffd"]
    assert "line 2, column 2: bytes that are not Windows-1252" in told(b"Zo\xeb\na\x81")[2][1]
    assert "line 2, column 3" in told("a\nbcd".encode("utf-16")[:-1])[2][1]
    assert len(told(b"\xff\n" * 100, "utf-8")[2]) == 11


def test_the_notice_is_a_warning_by_default():
    with pytest.warns(UserWarning, match="Windows-1252"):
        decoded(io.BytesIO(b"Zo\xeb")).read()


class Endless(io.RawIOBase):
    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[:] = bytes(len(buffer))
        return len(buffer)


def test_an_endless_line_is_refused():
    with pytest.raises(ValueError, match="line 1 is longer than 32,000,000 characters"):
        decoded(Endless()).readline()
