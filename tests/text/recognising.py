"""Finds the wording that a sample's plain English stands for, so that it can be translated."""

import re
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import cache
from string import Formatter

from referee.text.catalogue import forms_of
from referee.text.templates import extract_templates
from referee.text.wording import Joined, Plural, Term, Text, joined

NOT_WORDING = {"key", "keys", "slap_key", "name", "entry", "language"}  # fields of views
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_SEPARATORS = " · ", ", ", " "


@cache
def _patterns():
    """Each English form as a pattern, with its wording. The most particular come first."""
    found = []
    for message in filter(lambda each: each.id, extract_templates()):
        forms = forms_of(message.id)
        text = Plural(*forms, 2) if forms[1:] else Term(message.context, *forms)
        for form in forms:
            parts = list(Formatter().parse(form))
            pattern = "".join(
                re.escape(run) + (f"(?P<{name}>.+?)" if name else "") for run, name, *_ in parts
            )
            found.append((sum(len(run) for run, *_ in parts), pattern, text))
    found.sort(key=lambda each: -each[0])
    return [(re.compile(pattern), text) for _, pattern, text in found]


def recognised(english, names):
    """The wording, or None if the box would never say that."""
    if _NUMBER.fullmatch(english):
        return float(english) if "." in english else int(english)
    if re.fullmatch(r"\d+%", english):
        return int(english[:-1]) / 100
    if english in names or not re.search("[a-z]", english):
        return english
    for pattern, text in () if " · " in english else _patterns():
        if match := pattern.fullmatch(english):
            values = {name: recognised(part, names) for name, part in match.groupdict().items()}
            if None not in values.values():
                return text.given(**values)
    for separator in filter(english.__contains__, _SEPARATORS):
        parts = [recognised(part, names) for part in english.split(separator, 1)]
        if None not in parts:
            return joined(separator, [str(p) if isinstance(p, int) else p for p in parts])
    return None


def as_wording(sample, names, stale):
    """The sample with wording for its plain English. What has none is added to `stale`."""
    if isinstance(sample, str) and not isinstance(sample, Enum):
        wording = recognised(sample, names) if re.search("[a-z]", sample) else sample
        if wording is None:
            stale.add(sample)
        return wording or sample
    if type(sample) is tuple:
        return tuple(as_wording(each, names, stale) for each in sample)
    if is_dataclass(sample) and not isinstance(sample, Text | Joined):
        parts = {field.name for field in fields(sample)} - NOT_WORDING
        return replace(sample, **{n: as_wording(getattr(sample, n), names, stale) for n in parts})
    return sample
