"""Dealing a lesson's blocks onto slides, in the lesson's order, with the prose as their notes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tools.site.slides.blocks import Block

LEFT_OUT = ("Reading this page", "Exercises", "To read")  # these are for the learner alone
MOST_LINES = 8  # small blocks share a slide up to this height
LONGEST_SETUP = 420  # letters of the paragraph that is shown above a prediction


@dataclass
class Slide:
    """``kind`` names a layout in deck.html."""

    kind: str
    title: str
    blocks: list[Block] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def terms(self) -> list[str]:
        """The glossary's terms that the notes bring in."""
        return re.findall(r"<dfn>(.*?)</dfn>", "".join(self.notes))


def slides_of(blocks: Iterable[Block]) -> list[Slide]:
    (title, opening), *sections = _sections(blocks)
    question, *rest = opening
    aims = next(block for block in rest if block.content.startswith("<ul>"))
    notes = [block.content for block in rest]
    slides = [
        Slide("opening", title, [question], notes),
        Slide("aims", "You will learn to", [aims]),
    ]
    for title, section in sections:
        has_picture = any(block.kind in ("figure", "explorer") for block in section)
        if title == "Takeaways":
            points = [block for block in section if block.content.startswith("<ol>")]
            notes = [block.content for block in section if block not in points]
            slides.append(Slide("takeaways", title, points, notes))
        elif any(block.kind == "quiz" for block in section):
            slides += _quiz_slides(title, section)
        elif has_picture or not (title == "Try it" or _is_optional_talk(title, section)):
            slides += _section_slides(title, section)
    return slides


def _sections(blocks: Iterable[Block]) -> list[tuple[str, list[Block]]]:
    sections: list[tuple[str, list[Block]]] = []
    is_left_out = False
    for block in blocks:
        if block.kind == "heading" and block.content.name == "h2":
            is_left_out = block.content.text in LEFT_OUT
        if is_left_out:
            continue
        if block.kind == "heading":
            sections.append((block.content.decode_contents(), []))
        else:
            sections[-1][1].append(block)
    return [(title, section) for title, section in sections if section]


def _is_optional_talk(title: str, section: list[Block]) -> bool:
    is_talk = all(block.kind in ("prose", "check") for block in section)
    return is_talk and title.startswith("Optional")


def _quiz_slides(title: str, section: list[Block]) -> Iterator[Slide]:
    questions = [block for block in section if block.kind == "quiz"]
    for number, question in enumerate(questions, 1):
        name = f"{title}: {number} of {len(questions)}" if len(questions) > 1 else title
        yield Slide("quiz", name, [question], question.content["hints"])
        yield Slide("quiz-answer", name, [question])


def _section_slides(title: str, section: list[Block]) -> list[Slide]:
    slides: list[Slide] = []
    prose: list[str] = []
    prediction = None
    for block in section:
        if block.kind == "check" and slides and not prose:
            slides[-1].notes.append(block.content)
            continue
        if block.kind in ("prose", "check"):
            prose.append(block.content)
            continue
        if block.kind == "text" and block.content.startswith(("<ul>", "<ol>")) and prose:
            block = _with_lead(block, prose)
        # The last paragraph leads up to what comes next; the others discuss what is on show.
        discussing = max(len(prose) - 1, block.kind != "predict") if slides else 0
        if slides:
            slides[-1].notes += prose[:discussing]
        prose = prose[discussing:]
        if block.kind == "predict":
            prediction = block
            slides.append(Slide("predict", title, [*_setup(prose), block]))
        elif block.kind == "answer":
            evidence = slides.pop() if _has_room(slides[-1], block) else Slide("plain", title)
            blocks = [prediction, *evidence.blocks, block]
            slides.append(Slide("answer", title, blocks, evidence.notes))
        elif block.kind == "caption":
            slides[-1].blocks.append(block)
        elif block.kind in ("figure", "explorer"):
            slides.append(Slide(block.kind, title, [block]))
        elif slides and _has_room(slides[-1], block):
            slides[-1].blocks.append(block)
        else:
            slides.append(Slide("plain", title, [block]))
        slides[-1].notes += prose
        prose = []
    slides = slides or [Slide("talk", title)]
    slides[-1].notes += prose
    return slides


def _setup(prose: list[str]) -> list[Block]:
    """A prediction seldom makes sense without the paragraphs before it. It gets those that fit."""
    while len(_plain("".join(prose))) > LONGEST_SETUP:
        prose = prose[1:]
    return [Block("prose", each) for each in prose]


def _with_lead(points: Block, prose: list[str]) -> Block:
    """A list under the sentence that introduces it."""
    sentence = re.split(r"(?<=[.?]) (?=[A-Z])", _plain(prose[-1]))[-1]
    return Block("text", f"<p>{sentence}</p>{points.content}", points.lines + 1)


def _plain(markup: str) -> str:
    return re.sub("<.*?>", "", markup)


def _has_room(slide: Slide, block: Block) -> bool:
    lines = sum(each.lines + 1 for each in slide.blocks) + block.lines
    return slide.kind == "plain" and lines <= MOST_LINES
