import random

from tests.dsh.kill_installs import kill_installs


def test_a_few_installs_killed_at_random_leave_a_profile_that_boots(dsh):
    assert kill_installs(dsh, 3, random.Random(dsh.version)).total() >= 3
