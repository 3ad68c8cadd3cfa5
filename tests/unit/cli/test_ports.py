import subprocess
import sys

from parlour_cli.local.ports import free_port


def picked_by_another_process(preferred):
    code = f"from parlour_cli.local.ports import free_port; print(free_port(preferred={preferred}))"
    return int(subprocess.check_output([sys.executable, "-c", code]))


def test_a_picked_port_goes_to_no_other_process_though_nothing_listens_on_it_yet():
    port = free_port()
    assert picked_by_another_process(preferred=port) != port
    assert free_port(preferred=port) == port


def test_a_port_is_free_again_when_the_process_that_picked_it_has_ended():
    port = picked_by_another_process(preferred=None)
    assert free_port(preferred=port) == port
