"""Every command that a player can give. Each is one record, in the module for its job."""

from engine.table.commands import coming_and_going, host, moves, own_seat, privacy, starting
from engine.table.commands.command import Command

COMMANDS = {
    command.word: command
    for module in (moves, starting, own_seat, host, coming_and_going, privacy)
    for command in vars(module).values()
    if isinstance(command, Command)
}
