"""How a phone's edit crosses to the one thread that may change the campaign."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from kiosk.store import Campaign


@dataclass(frozen=True)
class Errand:
    work: Callable[[Campaign], Any]
    answer: Future[Any] = field(default_factory=Future)

    def run(self, campaign: Campaign) -> None:
        """For the main thread. Whatever goes wrong is raised in the phone's request and not here."""
        if self.answer.set_running_or_notify_cancel():
            try:
                self.answer.set_result(self.work(campaign))
            except Exception as error:
                self.answer.set_exception(error)
