def names(events):
    return [type(event).__name__ for event in events]
