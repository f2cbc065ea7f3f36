"""Usage: github.py FOLDER WORKFLOW [INPUT=VALUE...]

Stands in for GitHub: runs the workflow's steps in the working folder, and serves the API for
comments on the loopback. FOLDER has event.json, comments.json, labels.json and the files to
download. It gets summary.md and outputs. With READ_ONLY set, the token is a fork's.
"""

import json
import os
import re
import subprocess
import sys
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import yaml

HUB = Path(sys.argv[1]).resolve()
ACTION = Path(__file__).resolve().parents[2] / "scripts" / "action"
TOKEN = "token-of-this-job"
ISSUES = "/repos/owner/box/issues"
LONGEST_COMMENT = 65536
COMMENTS: list[dict[str, Any]] = json.loads((HUB / "comments.json").read_text())


class Api(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass

    def translate_path(self, path: str) -> str:
        return str(HUB / Path(path).name)

    def answer(self, status: int, content: object) -> None:
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def has_token(self) -> bool:
        return bool(self.headers["Authorization"] == f"Bearer {TOKEN}")

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        if url.path == f"{ISSUES}/7/labels" and self.has_token():
            return self.answer(200, json.loads((HUB / "labels.json").read_text()))
        if url.path != f"{ISSUES}/7/comments" or not self.has_token():
            return super().do_GET()
        query = parse_qs(url.query)
        size = min(int(query.get("per_page", ["30"])[0]), 100)
        start = (int(query.get("page", ["1"])[0]) - 1) * size
        self.answer(200, COMMENTS[start : start + size])

    def write_comment(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        if not self.has_token() or os.environ.get("READ_ONLY"):
            return self.answer(403, {"message": "Resource not accessible by integration"})
        if len(body) > LONGEST_COMMENT:
            return self.answer(422, {"message": "Validation Failed"})
        if (self.command, self.path) == ("POST", f"{ISSUES}/7/comments"):
            author = {"login": "github-actions[bot]"}
            COMMENTS.append({"id": 1000 + len(COMMENTS), "user": author, "body": body})
            return self.answer(201, COMMENTS[-1])
        for comment in COMMENTS:
            if (self.command, self.path) == ("PATCH", f"{ISSUES}/comments/{comment['id']}"):
                comment["body"] = body
                return self.answer(200, comment)
        self.answer(404, {"message": "Not Found"})

    do_POST = do_PATCH = write_comment


def run_step(step: dict[str, Any], context: dict[str, str]) -> int:
    def filled(text: str) -> str:
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda found: context[found[1]], text)

    own = {name: filled(value) for name, value in step.get("env", {}).items()}
    return subprocess.call(
        ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", filled(step["run"])],
        cwd=filled(step.get("working-directory", ".")),
        env={**os.environ, **own},
    )


def run_action(given: dict[str, str]) -> int:
    action = yaml.safe_load((ACTION / "action.yml").read_text())
    assert given.keys() <= action["inputs"].keys(), "the action has no such input"
    context = {"github.token": TOKEN}
    for name, facts in action["inputs"].items():
        context[f"inputs.{name}"] = given.get(name, facts.get("default", ""))
    (step,) = action["runs"]["steps"]
    return run_step(step, context)


def run_workflow(path: str, more_inputs: dict[str, str]) -> int:
    (job,) = yaml.safe_load(Path(path).read_text())["jobs"].values()
    for step in job["steps"]:
        if "run" in step:
            status = run_step(step, {})
        elif step["uses"].startswith("actions/checkout@"):
            continue
        else:
            assert "/scripts/action@" in step["uses"]
            status = run_action({**step["with"], **more_inputs})
        if status != 0:
            return status
    return 0


def main() -> int:
    server = HTTPServer(("127.0.0.1", 0), Api)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    os.environ.update(
        GITHUB_ACTION_PATH=str(ACTION),
        GITHUB_API_URL=address,
        GITHUB_EVENT_PATH=str(HUB / "event.json"),
        GITHUB_OUTPUT=str(HUB / "outputs"),
        GITHUB_REPOSITORY="owner/box",
        GITHUB_STEP_SUMMARY=str(HUB / "summary.md"),
        RUNNER_TEMP=str(HUB),
        no_proxy="127.0.0.1",
    )
    for name in "outputs", "summary.md":
        (HUB / name).write_text("")
    pairs = (word.replace("@SERVER@", address).partition("=") for word in sys.argv[3:])
    status = run_workflow(sys.argv[2], {name: value for name, _, value in pairs})
    (HUB / "comments.json").write_text(json.dumps(COMMENTS))
    return status


sys.exit(main())
