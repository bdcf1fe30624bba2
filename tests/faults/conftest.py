import pytest

from tests.faults.harness.databases import Databases


@pytest.fixture(params=["sqlite", "postgresql"])
def databases(request, tmp_path):
    return Databases(tmp_path, request.getfixturevalue("postgres") if request.param == "postgresql" else None)


@pytest.fixture
def summarise(request):
    """Give a test's counts one line at the end of the report."""
    return lambda line: request.node.user_properties.append(("summary", line))


def pytest_terminal_summary(terminalreporter):
    for report in sorted(terminalreporter.getreports("passed"), key=lambda report: report.nodeid):
        if line := dict(report.user_properties).get("summary"):
            terminalreporter.write_line(f"{report.nodeid.rpartition('::')[2]}: {line}")
