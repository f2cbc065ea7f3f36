"""Exits 0 if the file has what SARIF 2.1.0 requires and code scanning needs."""

import json
import re
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    log = json.load(file)

assert log["version"] == "2.1.0"
(run,) = log["runs"]
assert run["tool"]["driver"]["name"] == "abicheck"
(invocation,) = run["invocations"]
assert invocation["executionSuccessful"] is (invocation["exitCode"] != 2)

rules = run["tool"]["driver"]["rules"]
assert len({rule["id"] for rule in rules}) == len(rules)
assert all(rule["shortDescription"]["text"] and rule["help"]["text"] for rule in rules)

# Only a run that failed may leave its results out, and it must not claim that there are none.
assert run.get("results") != (None if invocation["executionSuccessful"] else [])
results = run.get("results", [])
assert len(results) <= 25000
assert len({"suppressions" in result for result in results}) <= 1

fingerprints = [str(result["partialFingerprints"]) for result in results]
assert len(set(fingerprints)) == len(fingerprints)

for result in results:
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
    assert result["level"] in ("error", "warning", "note")
    assert result["message"]["text"]
    assert not re.search("[{}]", re.sub("{{|}}", "", result["message"]["text"]))
    assert len(result["locations"]) == 1
    for location in result["locations"] + result.get("relatedLocations", []):
        physical = location["physicalLocation"]
        uri = physical["artifactLocation"]["uri"]
        assert re.fullmatch(r"(?!/)([\w./~-]|%[0-9A-F]{2})+", uri, re.ASCII), uri
        region = physical["region"]
        assert 1 <= region["startLine"] <= region["endLine"]
        assert 1 <= region["startColumn"] <= region["endColumn"]
