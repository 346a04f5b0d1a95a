"""A GTP client for the scripts beside it."""

import shlex
from subprocess import PIPE, Popen

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


class Refusal(Exception):
    """An engine's `?` response."""


class Engine(Popen[str]):
    """A running engine. Leaving its `with` block ends its input, and so the engine."""

    def __init__(self, command: str) -> None:
        super().__init__(shlex.split(command), stdin=PIPE, stdout=PIPE, text=True)

    def ask(self, *commands: str) -> str:
        """Sends the commands in turn, and returns the response to the last."""
        assert self.stdin and self.stdout
        for command in commands:
            print(command, file=self.stdin, flush=True)
            response = ""
            while not response.endswith("\n\n"):
                line = self.stdout.readline()
                if not line:
                    raise EOFError(f"the engine ended at '{command}'")
                response = (response + line).lstrip()
            if response.startswith("?"):
                raise Refusal(f"{command}: {response.strip()}")
        return response[1:].strip()
