"""Gathers what a reader has to tell or ask the user."""

from collections.abc import Mapping

from common.inputs import quoted, read_name
from common.refusals import Refusal
from common.text import Text
from spreadsheets.reading.history import Choices, Fault, Person, Question, Reading

MAX_SHOWN = 100


class Findings:
    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.reading = Reading()

    def fault(self, code: str, message: Text, line: int | None = None, column: str = "") -> None:
        if len(self.reading.faults) < MAX_SHOWN:
            self.reading.faults.append(Fault(code, message, line, quoted(column)))

    def warn(self, code: str, message: Text, line: int | None = None, column: str = "") -> None:
        if len(self.reading.warnings) < MAX_SHOWN:
            self.reading.warnings.append(Fault(code, message, line, quoted(column)))

    def not_a_number(self, cell: str, line: int, column: str) -> None:
        self.fault("not_a_number", Text("“%(cell)s” is not a whole number.", cell=quoted(cell)), line, column)

    def ask(self, code: str, message: Text, options: Mapping[str, Text]) -> str | None:
        """The answer, if the user has given one. Otherwise the question is put."""
        if (answer := self.choices.answers.get(code)) in options:
            return answer
        questions = self.reading.questions
        if len(questions) < MAX_SHOWN and all(question.code != code for question in questions):
            questions.append(Question(code, message, options))
        return None

    def person(self, name: str, line: int, column: str = "") -> str:
        """The key of whoever has this name."""
        if name not in self.reading.people:
            try:
                read_name(name, "name")
            except Refusal as refusal:
                self.fault("bad_name", refusal.problems[0].message, line, column)
            self.reading.people[name] = Person(name)
        return name

    def namesake(self, name: str, nth: int, code: str) -> str:
        """The key for a name where it appears for the `nth` time."""
        answer = self.ask(
            code,
            Text("“%(name)s” appears again (number %(nth)s). Is this the same person?", name=quoted(name), nth=nth),
            {"different": Text("Someone else with the same name"), "same": Text("The same person")},
        )
        if answer == "same":
            return name
        key = f"{name}\t{nth}"  # no cell holds a tab, so no other name has this key
        self.reading.people.setdefault(key, Person(name, label=str(nth)))
        return key
