import re
import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from scripts import handouts, lessons


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    handouts.write(folder, lessons.NOTEBOOKS)
    return folder


def plain(html):
    return " ".join(re.sub(r"<.*?>", "", html).split())


@pytest.mark.parametrize("path", lessons.NOTEBOOKS[1:], ids=lambda path: path.stem)
def test_no_solution_survives_for_students_and_every_check_passes_in_the_answers(folder, path):
    original = lessons.read(path)
    student, answers = (lessons.read(folder / name / path.name) for name in ("student", "answers"))
    assert student.cells == [c for c in original.cells if not lessons.tagged(c, "solution")]
    solved = list(lessons.exercises_in(answers))
    assert len(solved) >= 3
    assert all(exercise.check.outputs[0].text.startswith("✓") for exercise in solved)

    pages = {
        name: (folder / name / f"{path.stem}.html").read_text("utf-8")
        for name in ("student", "answers")
    }
    last_lines = [exercise.solution.splitlines()[-1].strip() for exercise in solved]
    secrets = [line for line in last_lines if re.fullmatch(r"return [^\"<>]{20,}", line)]
    for secret in [*secrets, "blacksquare", "What to notice"]:
        assert secret in plain(pages["answers"])
        assert secret not in plain(pages["student"])


def test_pages_have_open_folds_working_links_and_load_only_mathjax(folder):
    pages = list(folder.glob("*/*.html"))
    assert len(pages) == 2 * len(lessons.NOTEBOOKS)
    for page in pages:
        html = page.read_text("utf-8")
        assert "<details open" in html
        assert "<details>" not in html
        assert all((page.parent / link).exists() for link in re.findall(r'<a href="(.*?)"', html))
        scripts = "".join(re.findall(r"<script.*?</script>", html, re.DOTALL))
        assert all("mathjax" in address for address in re.findall(r"https?://\S+", scripts))


def test_a_second_run_replaces_its_own_files_but_never_a_changed_one(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    handouts.write(copy, lessons.NOTEBOOKS[:1])
    worked_on = copy / "student" / lessons.NOTEBOOKS[0].name
    worked_on.write_text("my notes")
    with pytest.raises(SystemExit, match="has been changed"):
        handouts.write(copy, lessons.NOTEBOOKS[:1])
    assert worked_on.read_text() == "my notes"


def test_a_solved_copy_is_refused():
    notebook = lessons.read(lessons.NOTEBOOKS[1])
    exercise = next(lessons.exercises_in(notebook))
    exercise.stub.source = exercise.solution
    with pytest.raises(SystemExit, match="unsolved copy"):
        handouts.student_edition(notebook)


def run_and_save(notebook):
    NotebookClient(notebook, kernel_name="python3").execute()


def save_as_at_the_release(notebook):
    """Then, one output held both the widget and its picture."""
    (output,) = next(cell for cell in notebook.cells if cell.cell_type == "code").outputs
    output.data[lessons.WIDGET] = {"model_id": "0" * 32, "version_major": 2, "version_minor": 0}


@pytest.mark.parametrize("save", [run_and_save, save_as_at_the_release])
def test_a_copy_that_was_run_and_saved_keeps_its_pictures(tmp_path, save):
    notebook, path = lessons.read(lessons.NOTEBOOKS[0]), tmp_path / "saved.ipynb"
    save(notebook)
    nbformat.write(notebook, path)
    assert lessons.WIDGET in path.read_text("utf-8")
    handouts.write(tmp_path, [path])
    for edition in (tmp_path / "student", tmp_path / "answers"):
        (output,) = (
            o for c in lessons.read(edition / path.name).cells for o in c.get("outputs", [])
        )
        assert set(output.data) == {"image/png", "text/plain"}
        assert "jupyter.widget" not in (edition / path.name).read_text("utf-8")
        html = (edition / "saved.html").read_text("utf-8")
        assert html.count(f'src="data:image/png;base64,{output.data["image/png"].strip()}') == 1
