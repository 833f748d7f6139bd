"""Lay out one variant of an exam: the paper, which is never told the seed, and the key."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.practice import Problem
from helpers.practice.kit import tex
from helpers.practice.kit.problem import Picture
from helpers.practice.kit.question import Question
from scripts.paper.document import Document
from scripts.paper.markup import call

INSTRUCTIONS = (
    "Write each answer on its line, as an exact fraction where it is a number. "
    "Show your working on the squared paper: a right method earns points even after a slip."
)
SCHEME = (
    "**Marking.** A right answer with its working earns the step's points. Where a solution says "
    "how to split them, follow it. Otherwise share them among the values asked for, and give half "
    "for a right method with one slip. Charge a mistake once: a later step that is right on the "
    "student's own numbers earns its points."
)
KEY_PICTURE_SCALE = 0.75


def paper(title: str, letter: str, problems: Sequence[Problem]) -> Document:
    variant = f"Variant {letter}"
    page = Document(f"papers/variant_{letter}", title, f"Exam · {variant}", variant)
    page.add(call("name-line"), call("score-table", *map(points, problems)), INSTRUCTIONS)
    for number, problem in enumerate(problems, start=1):
        page.add(call("problem", number, problem.title, points(problem)), problem.draft.given)
        page.add(_figure(page, problem.draft.picture))
        for step, question in enumerate(problem.draft.questions, start=1):
            page.add(call("step", step, question.points, body=question.prompt))
            page.add(call("answer-line", question.label))
        page.add(call("room-to-work"))
    return page


def key(title: str, letter: str, problems: Sequence[Problem], seed: int, variants: int) -> Document:
    name = f"Key to variant {letter}"
    page = Document(f"keys/variant_{letter}_key", title, f"{name} · Not for students", name)
    kinds = " ".join(problem.kind for problem in problems)
    page.add(call("points-table", *map(points, problems)), SCHEME)
    page.add(call("recipe", f"{seed_line(seed)} {variants} --kinds {kinds}"))
    for number, problem in enumerate(problems, start=1):
        draft = problem.draft
        page.add(call("problem", number, problem.title, points(problem)))
        page.add(call("given", body=draft.given))
        page.add(_figure(page, draft.solved_picture or draft.picture, KEY_PICTURE_SCALE))
        for step, question in enumerate(draft.questions, start=1):
            asked = call("step", step, question.points, body=question.prompt)
            worked = call("worked", body=question.working)
            marking = call("marking", body=_marking(question))
            page.add(call("solved-step", body=asked + worked + marking))
    return page


def seed_line(seed: int) -> str:
    return f"--seed {seed} --variants"


def points(problem: Problem) -> int:
    return sum(question.points for question in problem.draft.questions)


def _figure(page: Document, picture: Picture | None, scale: float = 1) -> str:
    if picture is None:
        return ""
    return page.figure(picture.image(), round(25.4 * scale * picture.size[0]), picture.alt)


def _marking(question: Question) -> str:
    answer = _shown(question, question.answer)
    if question.verify:
        return f"**One right answer:** {answer}. Accept any other that is valid."
    slips = {_shown(question, slip.answer): slip.advice for slip in reversed(question.slips)}
    slips.pop(answer, None)
    lines = (
        f"*Usual slip:* {shown}. {_plain(advice)}" for shown, advice in reversed(slips.items())
    )
    return "\n\n".join([f"**Answer:** {answer}.", *lines])


def _shown(question: Question, answer: Any) -> str:
    if question.options:
        return "; ".join(_plain(question.options[choice]) for choice in answer)
    return f"${(tex.number, tex.vector, tex.matrix)[np.array(answer, dtype=object).ndim](answer)}$"


def _plain(text: str) -> str:
    return re.sub(r"[][\\`*_$<>&#|~]", r"\\\g<0>", text)
