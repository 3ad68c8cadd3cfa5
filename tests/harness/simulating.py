"""Bots as a user might write them, and a way to run `parlour simulate` in this process."""

import json
import os
import random as shared
import signal
import time
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from types import SimpleNamespace

from parlour_cli.errors import CommandError
from parlour_cli.main import app
from parlour_engine.errors import PluginError

HERE = __name__


def run(*arguments):
    """`parlour`, without the second that a new process takes."""
    handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
    out, err = (TextIOWrapper(BytesIO(), "utf-8", write_through=True) for _ in range(2))
    try:
        with redirect_stdout(out), redirect_stderr(err):
            status = app(list(map(str, arguments)), standalone_mode=False) or 0
    except (CommandError, PluginError) as error:
        status = 1
        err.write(str(error))
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
    return SimpleNamespace(
        status=status, out=out.buffer.getvalue().decode(), err=err.buffer.getvalue().decode()
    )


def results(*arguments):
    done = run("simulate", *arguments, "--json")
    assert done.status == 0, done.err
    return json.loads(done.out)


def careless(view, seat, legal, random):
    """It prints, draws from the module's generator, and answers in JSON."""
    print("thinking")
    return json.loads(shared.choice(legal).to_json())


def flaky(view, seat, legal, random):
    return random.choice(legal) if random.random() > 0.04 else legal[len(legal)]


def asleep(view, seat, legal, random):
    time.sleep(100)


def crashing(view, seat, legal, random):
    os._exit(1)


def one_argument(view):
    pass
