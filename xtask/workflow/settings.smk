# The workflow's settings, checked and with their defaults.

from collections.abc import Iterable
from typing import Any

from snakemake.exceptions import WorkflowError

DEFAULTS: dict[str, dict[str, Any]] = {
    "classify": {
        "files": [],
        "shards": 16,
        "model": None,
        "format": "tsv",
        "no_reject": False,
    },
    "fold": {"files": [], "shards": 16},
    "reproduce": {
        "profile": "default",
        "shards": 16,
        "data": None,
        "only": [],
        "seed": 1,
    },
    "run": {
        "ribolearn": "ribolearn",
        "xtask": "xtask",
        "image": "ribolearn.sif",
        "retries": 2,
    },
}
PROFILES = {
    "quick": ["--quick"],
    "default": [],
    "headline": ["--headline"],
    "full": ["--full"],
}


def require(condition: object, problem: str) -> None:
    if not condition:
        raise WorkflowError(f"the configuration is wrong: {problem}")


def listed(value: str | int | Iterable[str] | None) -> list[str]:
    values = [value] if isinstance(value, (str, int)) else value or []
    return [str(one) for one in values]


def section(name: str) -> dict[str, Any]:
    given = config.get(name) or {}
    require(isinstance(given, dict), f"`{name}` must hold settings by name")
    for key in given:
        require(key in DEFAULTS[name], f"`{name}` has no setting `{key}`")
    values = DEFAULTS[name] | given
    if "shards" in values:
        is_count = isinstance(values["shards"], int) and values["shards"] > 0
        require(is_count, f"`{name}.shards` must be a whole number from 1")
    if "files" in values:
        values["files"] = listed(values["files"])
        require(values["files"] or name not in config, f"`{name}` names no `files`")
    for key in ("files", "model", "data"):
        for path in listed(values.get(key)):
            require(
                "{" not in path, f"Snakemake takes the brace in `{path}` for a wildcard"
            )
    return values


def tasks() -> list[str]:
    named = [name for name in config if name != "run"]
    require(
        named, "it names none of `classify`, `fold` and `reproduce`; pass --configfile"
    )
    return named


def options(flag: str, values: str | Iterable[str]) -> list[str]:
    return [f"{flag}={value}" for value in listed(values)]


def shard_paths(task: str, settings: dict[str, Any]) -> list[str]:
    count = settings["shards"]
    return [f"shards/{task}-{count}/{shard}" for shard in range(1, count + 1)]


def reproduce_command(data: str | Iterable[str]) -> list[str]:
    return [
        RUN["xtask"],
        "reproduce",
        *PROFILES[REPRODUCE["profile"]],
        f"--seed={REPRODUCE['seed']}",
        *options("--only", REPRODUCE["only"]),
        *options("--data", data),
    ]


for name in config:
    require(name in DEFAULTS, f"there is no section `{name}`")
CLASSIFY, FOLD, REPRODUCE, RUN = map(section, DEFAULTS)
require(REPRODUCE["profile"] in PROFILES, f"`profile` is one of {list(PROFILES)}")
require(CLASSIFY["format"] in ("tsv", "jsonl"), "`format` is tsv or jsonl")
