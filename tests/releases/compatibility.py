"""Comparing what a release offered with what is offered today. Things may be added, and nothing else."""

_PROSE = ("description", "summary", "title", "example", "examples", "tags")


def breaks(then, now, path=""):
    """A line for each thing in a release's JSON description that today's lacks, alters or newly demands."""
    if isinstance(then, dict) and isinstance(now, dict):
        # The keys of these objects are names of fields, which may be spelled like a prose keyword.
        holds_names = path.endswith(("/properties", "/parameters", "/members"))
        for key in then:
            if key in _PROSE and not holds_names:
                continue
            if key in now:
                yield from breaks(then[key], now[key], f"{path}/{key}")
            else:
                yield f"{path}/{key} is gone"
        if path.endswith("/parameters"):
            yield from _newly_required(then, now, path)
    elif isinstance(then, list) and isinstance(now, list):
        for item in then:
            if not any(_is_kept(item, other, path) for other in now):
                yield f"{path} has lost {item!r}"
        if path.endswith("/abstract"):
            yield from (f"{path} has gained {name}" for name in now if name not in then)
        if path.endswith("/parameters"):
            yield from _newly_required(*({each["name"]: each for each in it} for it in (then, now)), path)
    elif then != now and (then, now, path.rpartition("/")[2]) != (True, False, "required"):
        yield f"{path} was {then!r}, and is {now!r}"


def newly_required_in_requests(then, now):
    """A line for each field of an OpenAPI request body that a released client would not know to send."""
    bodies = [each.get("requestBody") for item in then["paths"].values() for each in item.values()]
    schemas, seen, waiting = then["components"]["schemas"], set(), list(_references(bodies))
    while waiting:
        if (name := waiting.pop()) not in seen:
            seen.add(name)
            waiting += _references(schemas[name])
            required = now["components"]["schemas"].get(name, {}).get("required", ())
            yield from (
                f"{name} requires {it}" for it in required if it not in schemas[name].get("required", ())
            )


def _is_kept(then, now, path):
    return next(breaks(then, now, f"{path}/item"), None) is None


def _newly_required(then, now, path):
    return (
        f"{path}/{name} is required" for name, it in now.items() if name not in then and it.get("required")
    )


def _references(node):
    if isinstance(node, dict) and isinstance(node.get("$ref"), str):
        yield node["$ref"].rpartition("/")[2]
    for inner in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from _references(inner)
