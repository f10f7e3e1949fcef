"""Every command, with its arguments in order, its flags and their choices."""

import click

from rangecard.cli.fight_flags import adjustment_flags, order_flags
from rangecard.cli.main import top_level
from rangecard.systems.registry import all_systems


def names():
    yield from _command_names(top_level(), "rangecard")
    for name, system in all_systems().items():
        yield from _parameter_names(order_flags(system), f"rangecard fight order ({name})")
        yield from _parameter_names(adjustment_flags(system), f"rangecard fight adjust ({name})")


def _command_names(command, path):
    yield path
    yield from _parameter_names(command.params, path)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _command_names(command.get_command(context, name), f"{path} {name}")


def _parameter_names(parameters, path):
    arguments = [parameter for parameter in parameters if isinstance(parameter, click.Argument)]
    for place, argument in enumerate(arguments, 1):
        yield f"{path} {place}:{argument.human_readable_name}"
    for option in parameters:
        if isinstance(option, click.Option):
            yield from (f"{path} {flag}" for flag in option.opts + option.secondary_opts)
            yield from (f"{path} {option.opts[0]}={choice}" for choice in option.choices)
