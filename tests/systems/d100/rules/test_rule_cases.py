from pathlib import Path

from tests.support.cases import cases_in, check


@cases_in(*sorted((Path(__file__).parent / "cases").glob("*.toml")))
def test_rule_case(case, tmp_path):
    check(case, tmp_path)
