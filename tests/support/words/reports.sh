# shellcheck shell=bash
# Real parsers for the report formats. Debian's Python is the one that sees python3-jsonschema.

# json_value FILE EXPRESSION: prints a Python expression, which knows the document as `r`.
json_value() {
    /usr/bin/python3 -c "import json, sys; r = json.load(open(sys.argv[1], encoding='utf-8')); print($2)" "$1"
}

# valid_json FILE...: each is a report as the schema describes it.
valid_json() {
    /usr/bin/python3 -m jsonschema "${@/#/--instance=}" "$SOURCE_DIR/abi/report.schema.json"
}

# validate_reports: checks r.json, r.sarif and r.xml, and prints the outcome that they give.
validate_reports() {
    local counts='//testsuite/@tests = count(//testcase) and //testsuite/@failures = count(//failure)
        and //testsuite/@skipped = count(//skipped)'
    valid_json r.json &&
        /usr/bin/python3 "$SOURCE_DIR/tests/support/check_sarif.py" r.sarif &&
        xmllint --noout r.xml &&
        [ "$(xmllint --xpath "$counts" r.xml)" = true ] &&
        echo "exit_code=$(json_value r.json 'r["exit_code"]')" \
            "$(xmllint --xpath 'concat("failure=", boolean(//failure), " error=", boolean(//error))' r.xml)"
}
