"""Prints, as JSON, the Python names, commands, flags and variables of the Parlour that is installed.

It runs under each release's own interpreter, so it imports nothing from the tests.
"""

import ast
import inspect
import json
import pkgutil
import typing
from importlib import import_module
from importlib.metadata import distribution

import typer.main
from pydantic_settings import BaseSettings

# Every public name that these modules define is offered.
_MODULES = (
    *(
        f"parlour_client{name}"
        for name in ("", ".boards", ".errors", ".events", ".games", ".kinds", ".stats")
    ),
    *(f"parlour_replay{name}" for name in ("", ".served", ".drawing")),
    *(f"parlour_engine.core.{name}" for name in ("rules", "events", "seats", "chance", "projection")),
)
_SINGLE_NAMES = (
    "parlour_engine.runtime.serving.serve",
    "parlour_engine.runtime.service.GameService.project",
    "parlour_cli.exports.read_lines",
    "parlour_migrations.engine.event_store.create",
)
# All else in parlour_protocol is wire models and errors.
_INTERNAL_PROTOCOL = ("chunks", "ids", "rpc", "services", "subjects")


def surface():
    return {"python": _python(), "commands": _commands(), "variables": _variables()}


def _python():
    protocol = pkgutil.walk_packages(import_module("parlour_protocol").__path__, "parlour_protocol.")
    modules = [*_MODULES, *(m.name for m in protocol if m.name.split(".")[1] not in _INTERNAL_PROTOCOL)]
    names = [f"{module}.{name}" for module in modules for name in _defined_in(import_module(module))]
    offered = {name: pkgutil.resolve_name(name) for name in (*names, *_SINGLE_NAMES)}
    # Its class is internal, but a projection reads its attributes, and so does a user of `Replayed.state`.
    hint = typing.get_type_hints(offered["parlour_engine.core.projection.Occasion"])["table"]
    state = typing.get_origin(typing.get_args(hint)[0])
    described = {name: _described(it) for name, it in offered.items() if not isinstance(it, typing.TypeVar)}
    return described | {"Occasion.table": {"members": _members(state)}}


def _defined_in(module):
    if hasattr(module, "__all__"):
        return module.__all__
    names = []
    for node in ast.parse(inspect.getsource(module)).body:
        targets = getattr(node, "targets", None) or [getattr(node, "target", node)]
        names += [getattr(target, "name", None) or getattr(target, "id", "_") for target in targets]
    return [name for name in names if not name.startswith("_")]


def _described(thing):
    if not (inspect.isfunction(thing) or (inspect.isclass(thing) and thing.__module__.startswith("parlour"))):
        return {}
    described = {"parameters": _parameters(thing)}
    if inspect.isclass(thing):
        described["members"] = _members(thing)
        described["abstract"] = sorted(getattr(thing, "__abstractmethods__", ()))
    return described


def _members(cls):
    own = {name for base in cls.__mro__ if base.__module__.startswith("parlour") for name in vars(base)}
    own |= getattr(cls, "model_fields", {}).keys() | getattr(cls, "__dataclass_fields__", {}).keys()
    members = {name: getattr(cls, name, None) for name in sorted(own) if not name.startswith("_")}
    return {
        name: {"parameters": _parameters(it)} if inspect.isfunction(it) or inspect.ismethod(it) else {}
        for name, it in members.items()
    }


def _parameters(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # An exception class with no __init__ of its own.
        return {}
    return {
        each.name: {
            "kind": each.kind.name,
            "required": each.default is each.empty
            and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD),
        }
        | ({"position": position} if each.kind <= each.VAR_POSITIONAL else {})
        for position, each in enumerate(parameters)
    }


def _commands():
    scripts = {
        entry.name: {} for entry in distribution("parlour").entry_points.select(group="console_scripts")
    }
    return scripts | dict(
        _subcommands("parlour", typer.main.get_command(import_module("parlour_cli.main").app))
    )


def _subcommands(name, command):
    parameters, arguments = {}, 0
    for each in command.params:
        described = {"required": each.required} | ({"variable": each.envvar} if each.envvar else {})
        if each.param_type_name == "argument":
            arguments += 1
            parameters[f"argument {arguments}"] = described
        else:
            parameters |= dict.fromkeys((*each.opts, *each.secondary_opts), described)
    yield name, {"parameters": parameters}
    for word, inner in getattr(command, "commands", {}).items():
        yield from _subcommands(f"{name} {word}", inner)


def _variables():
    for module in ("parlour_gateway.main", "parlour_engine.runtime.serving"):
        import_module(module)
    shared = [cls for cls in BaseSettings.__subclasses__() if cls.__module__.startswith("parlour")]
    fields = [field for base in shared for cls in base.__subclasses__() for field in cls.model_fields.items()]
    return {"parameters": {f"PARLOUR_{name.upper()}": {"required": it.is_required()} for name, it in fields}}


if __name__ == "__main__":
    print(json.dumps(surface()))
