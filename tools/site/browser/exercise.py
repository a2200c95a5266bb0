"""An exercise whose model answers were worked out at build time, by the libraries they need."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from prlab.practice.exercise import Exercise


class Recorded:
    """Stands for the solution or a known mistake: its answer, or its result on each case."""

    def __init__(self, name: str, result: Any) -> None:
        self.__name__, self.result = name, result


@dataclass(kw_only=True, repr=False)
class PageExercise(Exercise):
    """It judges as any exercise does, but speaks of the page's buttons."""

    _AGAIN = "press **Check** again"

    def answer_of(self, attempt: Any) -> Any:
        return attempt.result

    def results_of(self, function: Callable[..., Any]) -> list[Any]:
        return function.result if isinstance(function, Recorded) else super().results_of(function)

    def check(self, answer: Any = ...) -> None:
        """The notebook's last line may be pasted in. The page checks the answer in any case."""

    def hint(self) -> None:
        print(self._offer("hint"))

    def solution(self) -> None:
        print(self._offer("solution"))

    def _offer(self, method: str) -> str:
        return f"For a {method}, press {method.capitalize()}."
