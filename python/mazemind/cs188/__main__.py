"""Serves a CS188 agent to the window or a sweep:

mazemind watch berkeley --agent 'exec:python3 -m mazemind.cs188 multiagent AlphaBetaAgent evalFn=better'
"""

import argparse
import contextlib
import sys

from .. import serve
from . import agent


def option(text: str) -> tuple[str, str]:
    name, value = text.split("=", 1)
    return name, value


def main() -> None:
    parser = argparse.ArgumentParser("python3 -m mazemind.cs188", description="Plays a CS188 agent for Mazemind.")
    parser.add_argument("folder", help="the project's folder, which holds its agents")
    parser.add_argument("name", help="an agent class, such as AlphaBetaAgent")
    parser.add_argument("options", nargs="*", type=option, metavar="KEY=VALUE", help="the course's -a options")
    parser.add_argument("-x", "--training", type=int, default=0, metavar="GAMES", help="games to learn from first")
    arguments = parser.parse_intermixed_args()
    # What the project prints as it is imported must not be taken for a reply.
    with contextlib.redirect_stdout(sys.stderr):
        student = agent(arguments.folder, arguments.name, training=arguments.training, **dict(arguments.options))
    # The course's agents take the walls from the layout, once.
    serve(student, changes=False)


if __name__ == "__main__":
    main()
