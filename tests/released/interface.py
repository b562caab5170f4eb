"""Describes the public Python names, and the commands with their flags."""

import argparse
import dataclasses
import enum
import importlib
import inspect
import typing
from contextlib import suppress
from functools import cached_property
from unittest import mock

from engine.phrases import Phrase
from p2p_ttr.cli import main

PACKAGES = ("engine", "maps", "p2p_ttr.bots")


def public_names():
    """Each name in an `__all__`, and each of our classes that can be reached from one."""
    names, classes, waiting = {}, {}, []
    for package in PACKAGES:
        module = importlib.import_module(package)
        for name in module.__all__:
            value = getattr(module, name)
            names[f"{package}.{name}"] = _describe(value, waiting)
    while waiting:
        hint = waiting.pop()
        waiting += typing.get_args(hint)
        ours = isinstance(hint, type) and hint.__module__.startswith(PACKAGES)
        ours = ours and hint is not Phrase  # to a program, it is only a string
        if ours and not hint.__name__.startswith("_") and hint.__name__ not in classes:
            classes[hint.__name__] = _describe_class(hint, waiting)
    return {"names": names, "classes": dict(sorted(classes.items()))}


def _describe(value, reached):
    if inspect.isclass(value):
        reached.append(value)
        return {"class": value.__name__}
    if members := typing.get_args(value):
        reached += members
        return {"union": {member.__name__: True for member in members}}
    if callable(value):
        reached += _hints(inspect.unwrap(value))
        return {"parameters": _parameters(value)}
    return {"items": list(value)} if isinstance(value, tuple) else {"value": value}


def _describe_class(cls, reached):
    bases = {base.__name__: True for base in cls.__mro__[1:-1]}
    if issubclass(cls, enum.Enum):
        return {"bases": bases, "values": {member.name: member.value for member in cls}}
    facts = {"bases": bases, "members": {}}
    if dataclasses.is_dataclass(cls):
        facts["fields"] = [f.name for f in dataclasses.fields(cls) if not f.name.startswith("_")]
    elif issubclass(cls, tuple):
        facts["fields"] = list(cls._fields)
    if "fields" in facts or "__init__" in vars(cls):
        facts["parameters"] = _parameters(cls)
    hints = typing.get_type_hints(cls)
    reached += [hint for name, hint in hints.items() if not name.startswith("_")]
    for name in dir(cls):
        member = inspect.getattr_static(cls, name)
        if name.startswith("_"):
            continue
        if isinstance(member, property | cached_property):
            facts["members"][name] = "attribute"
            reached += _hints(member.fget if isinstance(member, property) else member.func)
        elif inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
            facts["members"][name] = _describe(getattr(cls, name), reached)
    return facts


def _hints(function):
    return list(typing.get_type_hints(function).values())


def _parameters(function):
    """Each as `name`, `name=default` or, if it can only be named, with `*` in front."""
    return [
        "*" * (p.kind is p.KEYWORD_ONLY)
        + p.name
        + ("" if p.default is p.empty else f"={p.default!r}")
        for p in inspect.signature(function).parameters.values()
        if not p.name.startswith("_")
    ]


def command_line(words=()):
    """The flags, arguments and subcommands of the parser that would print this help."""
    patch = mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True)
    with patch as print_help, suppress(SystemExit):
        main([*words, "--help"])
    facts = {"flags": {}, "arguments": [], "commands": {}}
    for action in print_help.call_args.args[0]._actions:
        if action.nargs == argparse.PARSER:
            facts["commands"] = {name: command_line((*words, name)) for name in action.choices}
        elif not action.option_strings:
            facts["arguments"].append(action.nargs)
        for flag in action.option_strings:
            facts["flags"][flag] = {"takes": action.nargs, "required": action.required}
            if action.choices:
                facts["flags"][flag]["choices"] = dict.fromkeys(action.choices, True)
    return facts
