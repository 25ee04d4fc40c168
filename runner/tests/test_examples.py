"""Both examples, on a kit that nerprobe made and then scores."""

import subprocess
import sys

from kits import EXAMPLES, assert_every_table_fills, command, run


def test_the_command_example_fills_every_table(demo_kit):
    run(demo_kit, "--system", command(EXAMPLES / "command.py"), "--retrain")
    assert_every_table_fills(demo_kit, "cmd-command")


def test_the_api_example_fills_every_table(demo_kit):
    subprocess.run([sys.executable, EXAMPLES / "api.py", demo_kit], check=True)
    assert_every_table_fills(demo_kit, "memory")
