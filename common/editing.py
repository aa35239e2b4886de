"""Forms that edit what is stored, and may have been opened before someone else's change."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.widgets import DateTimeBaseInput
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.translation import gettext

from common.forms import Form

_OPENED = "opened"
_TOUCHED = "*"  # beside the parts: the fields that static/js/editing.js saw being edited


class EditForm(Form):
    """Remembers what it showed, so that it saves only what its user changed, and asks if that has changed meanwhile.

    It compares parts. A part is one field, unless `part_of` gathers several that only make sense together.
    """

    # For a form that is one decision: it saves all that it shows, and asks if any of that has changed meanwhile.
    saves_everything = False

    def part_of(self, field: str) -> str:
        return field

    def stored_parts(self) -> dict[str, Any]:
        return self._parts({field.name: _as_shown(field) for field in self})

    def sent_parts(self) -> dict[str, Any]:
        return self._parts({field.name: field.data for field in self})

    def is_changed(self, part: str) -> bool:
        """A sender that does not say what it was shown means all that it sends."""
        return self._was_edited(part, self._sent)

    def changes(self, data: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Those of the cleaned values, or of `data`, that the user changed."""
        given = self.cleaned_data if data is None else data
        return {name: value for name, value in given.items() if self.is_changed(self.part_of(name))}

    def opened_input(self) -> str:
        opened = self._opened or {part: _digest(value) for part, value in self.stored_parts().items()}
        return format_html('<input type="hidden" name="{}" value="{}">', _OPENED, json.dumps(opened))

    def full_clean(self) -> None:
        self._bring_up_to_date()
        super().full_clean()
        if not self.is_bound or self.errors:
            return
        for part, stored in self.stored_parts().items():
            now = _digest(stored)
            if self._opened.get(part, now) != now and self.is_changed(part) and self._sent[part] != stored:
                self._opened[part] = now  # the user has now been told, so saving again goes through
                self.add_error(self._first_field_of(part), self._clash(part))

    def _was_edited(self, part: str, sent: Mapping[str, Any]) -> bool:
        touched = self._opened.get(_TOUCHED)
        if isinstance(touched, list) and part in (self.part_of(str(field)) for field in touched):
            return True
        return self.saves_everything or _digest(sent.get(part)) != self._opened.get(part)

    def _bring_up_to_date(self) -> None:
        """What its user left alone or never saw takes its present value, in case the form has to be shown again."""
        if not self._opened:
            return
        shown = {field.name: _as_shown(field) for field in self}
        showable, sent = self._parts(shown), self._parts({field.name: field.data for field in self})
        for part, stored in self.stored_parts().items():
            if showable[part] == stored and not (part in self._opened and self._was_edited(part, sent)):
                fresh = {name: value for name, value in shown.items() if self.part_of(name) == part}
                self.data = {name: self.data[name] for name in self.data} | fresh
                self._opened[part] = _digest(stored)

    @cached_property
    def _sent(self) -> dict[str, Any]:
        return self.sent_parts()

    @cached_property
    def _opened(self) -> dict[str, Any]:
        try:
            opened = json.loads(self.data.get(_OPENED, "{}"))
        except (ValueError, RecursionError):
            return {}
        return opened if isinstance(opened, dict) else {}

    def _parts(self, values: Mapping[str, Any]) -> dict[str, Any]:
        parts = defaultdict(list)
        for name, value in values.items():
            try:
                value = self.fields[name].to_python(value)
            except ValidationError:
                value = repr(value)
            parts[self.part_of(name)].append(str(value))
        return dict(parts)

    def _first_field_of(self, part: str) -> str:
        return next(name for name in self.fields if self.part_of(name) == part)

    def _clash(self, part: str) -> str:
        shown = _as_shown(self[part]) if part in self.fields else None
        if shown in (None, "") or isinstance(shown, bool):
            return gettext("Someone changed this after you opened the form. Save again to replace their change.")
        choices = {str(value): label for value, label in getattr(self.fields[part], "choices", ())}
        sentence = gettext("Someone changed this to “%(now)s” after you opened the form. Save again to replace it.")
        return sentence % {"now": choices.get(str(shown), shown)}


def _as_shown(field: forms.BoundField) -> Any:
    """A time is shown without its seconds, and must not pass for changed because of that."""
    value, widget = field.field.prepare_value(field.initial), field.field.widget
    return widget.format_value(value) if isinstance(widget, DateTimeBaseInput) else value


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]
