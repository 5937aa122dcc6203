"""Reads the events in a row of history."""

from flowlane import views
from flowlane.clock import to_datetime
from flowlane.core import history
from flowlane.store.sql import Row
from flowlane.store.stored_json import decode


def events_of(row: Row) -> list[views.Event]:
    last_position, instance_key, time, text = row
    entries, moment = decode(text), to_datetime(time)
    events = []
    for position, (code, key, *values) in enumerate(entries, last_position - len(entries) + 1):
        type, fields = history.KINDS[code]
        data = dict(zip(fields, values, strict=False))
        if code == history.TIMER_CREATED:
            data["due_at"] = to_datetime(data["due_at"]).isoformat()
        events.append(views.Event(position, type, key, instance_key, moment, data))
    return events
