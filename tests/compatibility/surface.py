"""Describes what programs can depend on. Run as a script, it prints that of whichever code is on the path."""

import ast
import importlib
import inspect
import json
import pkgutil
from pathlib import Path

import click

import achievements_pipeline
from achievements_pipeline.cli.main import cli
from achievements_pipeline.orchestration.build import build_definitions
from achievements_pipeline.settings import Settings

PACKAGE = achievements_pipeline.__name__
_PLAIN = (bool, int, float, str, bytes, type(None))


def parameters(function):
    """Spell each parameter: `name`, `name=default`, `*name` or `**name`, and `*` before keyword-only ones."""
    words = []
    for p in inspect.signature(function).parameters.values():
        if p.kind == p.KEYWORD_ONLY and not any(word.startswith("*") for word in words):
            words.append("*")
        stars = {p.VAR_POSITIONAL: "*", p.VAR_KEYWORD: "**"}.get(p.kind, "")
        default = repr(p.default) if isinstance(p.default, _PLAIN) or p.default == () else "..."
        words.append(stars + p.name + ("" if p.default is p.empty else f"={default}"))
    return words


def _defined_in(body):
    for node in body:
        if isinstance(node, ast.If):
            yield from _defined_in(node.body + node.orelse)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from ((target.id, node) for target in targets if isinstance(target, ast.Name))


def describe(value):
    """Return a function's or a class's parameters, or None for any other value."""
    is_ours = getattr(value, "__module__", "").startswith(PACKAGE)
    if not (is_ours and (inspect.isroutine(value) or inspect.isclass(value) or hasattr(value, "cache_info"))):
        return None
    if inspect.isclass(value) and not any(
        {"__init__", "_fields"} & vars(base).keys() for base in value.__mro__ if PACKAGE in base.__module__
    ):
        return None  # its constructor is a library's
    return None if getattr(value, "_is_protocol", False) else parameters(value)


def python_names():
    """Describe every public name, as `module`, `module:name` and `module:Class.member`."""
    found = {}
    for entry in pkgutil.walk_packages(achievements_pipeline.__path__, f"{PACKAGE}."):
        if entry.name.endswith(("__main__", "migrations.env")):  # these run when they are imported
            continue
        module, short = importlib.import_module(entry.name), entry.name.removeprefix(f"{PACKAGE}.")
        defined = dict(_defined_in(ast.parse(Path(module.__file__).read_text()).body))
        found[short] = None
        for name in [*defined, *getattr(module, "__all__", ())]:
            if not name.startswith("_"):
                found[f"{short}:{name}"] = describe(value := getattr(module, name))
                is_class = isinstance(defined.get(name), ast.ClassDef)
                for member, _ in _defined_in(defined[name].body) if is_class else ():
                    if not member.startswith("_"):
                        found[f"{short}:{name}.{member}"] = describe(getattr(value, member, None))
    return found


def _command_line(command, path):
    yield path
    for n, p in enumerate(p for p in command.params if isinstance(p, click.Argument)):
        yield f"{path}: argument {n + 1}{' and more' * (p.nargs < 0)}"
    for p in command.params:
        if isinstance(p, click.Option):
            takes = "" if p.is_flag else " VALUE..." if p.multiple else " VALUE"
            yield from (f"{path}: {flag}{takes}" for flag in p.opts)
        yield from (f"{path}: {p.name} may be {choice}" for choice in getattr(p.type, "choices", ()))
    required = [
        p.opts[0] if isinstance(p, click.Option) else "argument" for p in command.params if p.required
    ]
    yield f"{path}: requires {' '.join(required) or 'nothing'}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _command_line(command.get_command(context, name), f"{path} {name}")


def _config_paths(kind, path):
    yield path
    for name, field in getattr(kind, "fields", {}).items():
        yield from _config_paths(field.config_type, f"{path}.{name}")


def _dagster():
    repository = build_definitions(Settings(report_dir="pages")).get_repository_def()
    yield from (f"schedule {each.name} starts {each.job_name}" for each in repository.schedule_defs)
    yield from (f"sensor {each.name} starts {each.job_name}" for each in repository.sensor_defs)
    yield from (f"asset {key.to_user_string()}" for key in repository.asset_graph.get_all_asset_keys())
    yield from (f"check {key.to_user_string()}" for key in repository.asset_graph.asset_check_keys)
    for job in repository.get_all_jobs():
        if not job.name.startswith("__"):
            yield f"job {job.name}"
            yield from (f"job {job.name} runs {step}" for step in job.graph.node_dict)
            paths = _config_paths(job.run_config_schema.config_type, "")
            ours = (path for path in paths if ".config." in path and path.startswith((".ops", ".resources")))
            yield from (f"job {job.name} takes {path[1:]}" for path in ours if "io_manager" not in path)


def other_names():
    """State every command, flag, setting, job, asset and run option, a fact to a line."""
    settings = (f"setting {name} = {field.default!r}" for name, field in Settings.model_fields.items())
    return sorted([*_command_line(cli, "achievements"), *settings, *_dagster()])


if __name__ == "__main__":
    print(json.dumps({"python": python_names(), "other": other_names()}))
