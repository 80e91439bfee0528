import os

import pytest

from pegwork import InputError
from pegwork._core.files import read_text, whole_file
from pegwork._core.text import decode, quoted


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949"]
)
def test_text_reads_the_same_however_it_was_saved(encoding):
    assert decode("원반 1: A C\r\n2 A B\r".encode(encoding)) == "원반 1: A C\n2 A B\n"


@pytest.mark.parametrize("text", ["déplacer\xa01", "A à C", "café"])
def test_a_western_code_page_is_not_taken_for_korean(text):
    assert decode(text.encode("cp1252")) == text


def test_quoted_text_cannot_drive_a_terminal():
    assert quoted("a\x1b[2J\u202e" + "b" * 99, width=8) == "'a\\x1b[2J\\u202ebb...'"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "moves.txt"
    path.write_text("old")
    with pytest.raises(ZeroDivisionError), whole_file(path) as file:
        file.write(b"new")
        raise ZeroDivisionError
    assert (os.listdir(tmp_path), path.read_text()) == (["moves.txt"], "old")


@pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")
def test_a_write_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    with whole_file(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_paths_that_cannot_be_used_are_named(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*absent"):
        read_text(tmp_path / "absent")
    for path in (tmp_path, tmp_path / "absent" / "file", f"{tmp_path}/absent/", ""):
        with pytest.raises(InputError, match="cannot write"), whole_file(path):
            pass
