"""What was found in one file or sheet."""

from collections import Counter
from dataclasses import dataclass, field

from xlpoker.tracker.options import Flag, Options
from xlpoker.tracker.questions import Question, QuestionError
from xlpoker.tracker.schema import Hand, Rejected, Session, Transfer

_MOST_OF_A_TOPIC = 5


@dataclass(slots=True)
class Reading:
    """Its rows, and the sentences that tell the user what was assumed or looks wrong."""

    name: str
    layout: str
    options: Options
    sessions: list[Session] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)
    hands: list[Hand] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    currency: str = ""
    """The currency that the file counts in, if it names one."""
    used_flags: set[Flag] = field(default_factory=set)
    _warnings: list[str] = field(default_factory=list)
    _remarked: set[str] = field(default_factory=set)
    _warned: Counter[str] = field(default_factory=Counter)

    @property
    def warnings(self) -> list[str]:
        more = [(topic, count - _MOST_OF_A_TOPIC) for topic, count in self._warned.items() if count > _MOST_OF_A_TOPIC]
        return self._warnings + [f"There are {count:,} more warnings about {topic}." for topic, count in more]

    def use(self, *names: str) -> list[Flag]:
        """The flags of these names, which now count as having had something to act on."""
        self.used_flags.update(flags := self.options.given(*names))
        return flags

    def remark(self, sentence: str, topic: str = "") -> None:
        """Say something once: for a `topic`, the first sentence stands for the rest."""
        if (topic or sentence) not in self._remarked:
            self._remarked.add(topic or sentence)
            self.remarks.append(sentence)

    def warn(self, sentence: str, topic: str = "") -> None:
        self._warned[topic or sentence] += 1
        if self._warned[topic or sentence] <= _MOST_OF_A_TOPIC:
            self._warnings.append(sentence)

    def offer(self, question: Question) -> bool:
        """Ask, if there is a dialog, something that the import can do without. True if the doubt is still open."""
        if question.text in self.options.answered:
            return False
        if self.options.can_ask:
            raise QuestionError(question)
        return True

    def doubt(self, question: Question) -> None:
        """Ask in a dialog, or else warn and name the flags."""
        if self.offer(question):
            self.warn(f"{question.text.removeprefix(self.name + ': ')} {question.advice}")
