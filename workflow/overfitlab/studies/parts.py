"""Every part of every study, in order. A run that several parts need belongs to the first."""

import json
from collections.abc import Sequence

from overfitlab.layout import Layout
from overfitlab.studies import chapter, replay, selection, variants
from overfitlab.studies.entries import Context, Entry
from overfitlab.studies.settings import Settings

PARTS = {
    part.name: part
    for part in (selection.TUNING, *variants.PARTS, *replay.PARTS, *chapter.PARTS, *selection.PARTS)
}


def owned(parts: Sequence[str], context: Context) -> list[Entry]:
    """The entries of the last of these parts that no entry before them has trained and scored."""
    monitored: dict[str, list[set[str]]] = {}
    new = []
    for name in parts:
        for entry in PARTS[name].entries(context):
            before = monitored.setdefault(entry.run.key, [])
            if name == parts[-1] and not any(set(entry.monitor) <= splits for splits in before):
                new.append(entry)
            before.append(set(entry.monitor))
    return new


def decisions_for(parts: Sequence[str], settings: Settings) -> list[str]:
    """What must be decided before these parts can run."""
    needs_rate = settings.learning_rates and list(parts) != [selection.TUNING.name]
    names = ["rate" if needs_rate else None, *(PARTS[name].awaits for name in parts)]
    return [name for name in dict.fromkeys(names) if name]


def context_for(layout: Layout, parts: Sequence[str], settings: Settings, seed: int) -> Context:
    choices: dict[str, float] = {}
    for name in decisions_for(parts, settings):
        choices |= json.loads(layout.decision(name).read_bytes())
    return Context(settings, seed, choices)
