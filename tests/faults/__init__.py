"""The promises under kills, crashes, crowds and random histories. SOAK=1 runs the full numbers."""

import os

import pytest
from hypothesis import Phase

pytest.register_assert_rewrite(
    "tests.faults.harness.audit",
    "tests.faults.harness.decisions",
    "tests.faults.harness.driver",
    "tests.faults.harness.trial",
)

SOAK = bool(os.environ.get("SOAK"))

# Shrinking a failure that takes real databases or git to replay runs for minutes, so only a soak does it.
PHASES = [Phase.explicit, Phase.generate, *[Phase.shrink] * SOAK]
