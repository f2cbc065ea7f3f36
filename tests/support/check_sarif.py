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

fingerprints = [str(result["partialFingerprints"]) for result in run["results"]]
assert len(set(fingerprints)) == len(fingerprints)

for result in run["results"]:
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
    assert result["level"] in ("error", "warning", "note")
    assert result["message"]["text"]
    for location in result["locations"] + result.get("relatedLocations", []):
        physical = location["physicalLocation"]
        uri = physical["artifactLocation"]["uri"]
        assert re.fullmatch(r"(?!/)([\w./~-]|%[0-9A-F]{2})+", uri, re.ASCII), uri
        assert all(number >= 1 for number in physical.get("region", {}).values())
