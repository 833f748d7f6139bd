"""Who is who in a download, and which files are refused."""

import io
import json
import os
import unicodedata
import zipfile

import pytest

from scripts.mark import files, limits, students
from tests.support.submissions import save

NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "id": "a", "source": ["x = 1"]}]}).encode()
MOODLE = "{}_assignsubmission_file_"
CLONE = ["run.py", "helpers/svm.py", "notebooks/05_adaboost.ipynb", "work/05_adaboost.ipynb"]
CLONE += ["work/backups/05_adaboost.ipynb", ".venv/lib/example.ipynb"]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def contents(names):
    return {name: NOTEBOOK if "ipynb" in name.lower() else b"text" for name in names}


def notebooks_by_student(source):
    found, _ = students.sort_out(files.read(source))
    assert len({student.name for student in found}) == len(found)
    return {student.name: sum(bool(f.notebook) for f in student.files) for student in found}


LAYOUTS = [
    (["Zoë Dupré.ipynb", "bo.IPYNB", "Cy.ipynb.txt"], {"Zoë Dupré": 1, "bo": 1, "Cy": 1}),
    ([unicodedata.normalize("NFD", "Zoë.ipynb"), "Bo.ipynb"], {"Zoë": 1, "Bo": 1}),
    (["Al_lesson1.ipynb", "Al - 05_adaboost.ipynb", "leçon 2 Bo.ipynb"], {"Al": 2, "Bo": 1}),
    (["Al.ipynb", "Al (1).ipynb", "Al-Copy1.ipynb", "Al_v2.ipynb"], {"Al": 4}),
    (["Copy of Al B (lesson 1).ipynb", "Al_TP2_B.ipynb", "Bo.ipynb"], {"Al B": 2, "Bo": 1}),
    (["student_1.ipynb", "student_2.ipynb"], {"student_1": 1, "student_2": 1}),
    (["TP 1.ipynb", "TP 1 (1).ipynb", "Al.ipynb"], {"TP 1": 1, "TP 1 (1)": 1, "Al": 1}),
    (["Al/a.ipynb", "Al/old/b.ipynb", "Bo/a.ipynb", "Cy/a.pdf"], {"Al": 2, "Bo": 1, "Cy": 0}),
    (["Al/01_kernel_closure.ipynb", "Al/05_adaboost.ipynb"], {"Al": 2}),
    (["Al/my answers.ipynb"], {"Al": 1}),
    (["submissions/Al.ipynb"], {"Al": 1}),
    (["lesson1/Al.ipynb", "lesson1/Bo.ipynb", "lesson2/Al.ipynb"], {"Al": 2, "Bo": 1}),
    (
        ["Group A/Al.ipynb", "Group A/Bo.ipynb", "Group B/Al.ipynb"],
        {"Al (Group A)": 1, "Al (Group B)": 1, "Bo": 1},
    ),
    (
        [f"{MOODLE.format(who)}/a.ipynb" for who in ("Al B_1", "Al B_2", "Bo_3")],
        {"Al B (1)": 1, "Al B (2)": 1, "Bo": 1},
    ),
    (
        [MOODLE.format("Al_1") + name for name in ("a.ipynb", "b.ipynb")]
        + [MOODLE.format("Bo_2") + "a.pdf"],
        {"Al": 2, "Bo": 0},
    ),
    (["al_1234_567890_a.ipynb", "bo_LATE_1235_567891_a.ipynb"], {"al": 1, "bo": 1}),
    (["TP_al7_attempt_2026-01-05-10-00-00_a.ipynb"], {"al7": 1}),
    ([f"Al/{name}" for name in CLONE], {"Al": 2}),
    ([f"{who}/course/{name}" for who in ("Al", "Bo") for name in CLONE], {"Al": 2, "Bo": 2}),
    (["Al/.ipynb_checkpoints/a-checkpoint.ipynb", "Bo/a.ipynb"], {"Al": 0, "Bo": 1}),
]


@pytest.mark.parametrize(("names", "expected"), LAYOUTS)
@pytest.mark.parametrize("wrapper", ["", "Kernels 2026/"])
def test_a_download_gives_the_same_students_in_any_wrapping(names, expected, wrapper, tmp_path):
    clutter = ["__MACOSX/x/._a.ipynb", ".DS_Store", ".ipynb_checkpoints/Al-checkpoint.ipynb"]
    members = contents([*(wrapper + name for name in names), *clutter, "grades.csv"])
    if wrapper and names[0].startswith("Al/") and len(expected) == 1:
        expected = {"Kernels 2026": expected["Al"]}  # of two lone folders, the outer is the name
    save(tmp_path / "folder", members)
    save(tmp_path, {"class.zip": zipped(members), "downloads/all.zip": zipped(members)})
    assert notebooks_by_student(tmp_path / "folder") == expected
    assert notebooks_by_student(tmp_path / "class.zip") == expected
    if len(expected) > 1:
        assert notebooks_by_student(tmp_path / "downloads") == expected


def test_a_zip_for_each_student_and_every_file_accounted_for(tmp_path):
    own = zipped(contents(["a.ipynb", "b.ipynb"]))
    members = {"Al.zip": own, "Bo/work.zip": own, "Cy.zip": own[:40], "Di/": b"", "list.pdf": b""}
    found, strays = students.sort_out(
        files.read(save(tmp_path, {"a.zip": zipped(members)}) / "a.zip")
    )
    assert {s.name: [f.reason for f in s.files] for s in found} == {
        "Al": ["", ""],
        "Bo": ["", ""],
        "Cy": ["The zip is damaged."],
        "Di": ["It is empty."],
    }
    assert [file.name for file in strays] == ["list.pdf"]


@pytest.mark.parametrize("encoding", ["cp850", "utf-8"])
def test_a_zip_that_does_not_say_how_its_names_are_written(encoding, tmp_path):
    name = "Éloïse.ipynb".encode(encoding)
    content = zipped({"x" * len(name): NOTEBOOK}).replace(b"x" * len(name), name)
    assert notebooks_by_student(save(tmp_path, {"a.zip": content}) / "a.zip") == {"Éloïse": 1}


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + NOTEBOOK,
        NOTEBOOK.decode().encode("utf-16"),
        NOTEBOOK.replace(b'["x = 1"]', b'"x = 1"'),
        NOTEBOOK.replace(b'"code"', b'"Code"'),
    ],
    ids=["bom", "utf-16", "one string", "cell type"],
)
def test_a_notebook_saved_another_way_is_the_same(content, tmp_path):
    one, other = files.read(save(tmp_path, {"a.ipynb": NOTEBOOK, "b.ipynb": content}))
    assert one.notebook == other.notebook


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth else {"a.ipynb": NOTEBOOK})


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.ipynb", NOTEBOOK[:-9], "line 1 is not valid JSON"),
        ("a.ipynb", b"[" * 9000, "damaged"),
        ("a.ipynb", b'{"cells": [3]}', "damaged"),
        ("a.ipynb", NOTEBOOK + b" " * 30_000, "larger than the limit"),
        ("a.ipynb", NOTEBOOK.replace(b"x = 1", b"x;" * 6000), "lines of code"),
        ("../../a.ipynb", NOTEBOOK, "`..`"),
        ("a.zip", zipped({f"{i}.ipynb": b" " * 20_000 for i in range(9)}), "unpacks to more"),
        ("a.zip", zipped({"a.ipynb": NOTEBOOK}, zipfile.ZIP_BZIP2), "unusual way"),
        ("a.zip", nested(3), "nested"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_and_harms_no_one_else(name, content, reason, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "NOTEBOOK", 20_000)
    monkeypatch.setattr(limits, "INNER_ZIP", 100_000)
    save(tmp_path, {"a.zip": zipped({f"Al/{name}": content, "Bo/a.ipynb": NOTEBOOK})})
    (al, bo), _ = students.sort_out(files.read(tmp_path / "a.zip"))
    assert [(file.is_refused, reason in file.reason) for file in al.files] == [(True, True)]
    assert bo.files[0].notebook.code == ("x = 1",)
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


@pytest.mark.parametrize(("limit", "words"), [("OUTER_ZIP", "unpacks"), ("FILES", "1 files")])
def test_too_large_a_download_is_refused_whole(limit, words, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)
    save(tmp_path, {"a.zip": zipped(contents(["Al.ipynb", "Bo.ipynb"]))})
    with pytest.raises(SystemExit, match=words):
        files.read(tmp_path / "a.zip")


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
def test_a_link_is_reported_and_not_followed(tmp_path):
    save(tmp_path, contents(["Al/a.ipynb"]))
    (tmp_path / "Bo").symlink_to(tmp_path)
    assert notebooks_by_student(tmp_path) == {"Al": 1, "Bo": 0}
