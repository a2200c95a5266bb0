"""``prlab report``: judge the scores in a file."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any


def add_commands(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "report",
        help="judge your own model from a file of labels and scores",
        description="Say which score to use and at what threshold, with AP, its interval and the "
        "chance level. Files may hold 20 million lines or 4 GB.",
    )
    parser.set_defaults(run=run)
    add = parser.add_argument
    add(
        "file",
        type=Path,
        metavar="FILE",
        help="CSV, TSV, xlsx, JSON lines or Parquet; it may be .gz or .zip; - is standard input",
    )
    add(
        "--label",
        required=True,
        metavar="COL",
        help="the column of true labels; its number if there is no header",
    )
    add(
        "--score",
        required=True,
        action="append",
        metavar="COL",
        help="a column of scores, higher for a likelier positive; repeat it to compare several",
    )
    add("--pos-label", metavar="VALUE", help="the positive label, unless it is 1 or TRUE")
    add("--group", metavar="COL", help="a column that marks related rows, such as one patient's")
    add("--by", metavar="COL", help="a column of segments or queries, to get the AP of each")
    add("--weight", metavar="COL", help="a column of sampling weights")
    add(
        "--threshold",
        type=number,
        action="append",
        metavar="T",
        help="measure this threshold, and choose none; give one, or one for each --score in turn",
    )
    add(
        "--fail-under",
        type=share,
        metavar="AP",
        help="exit with status 1 unless a score is recommended whose AP's lower bound reaches this",
    )
    add("--json", action="store_true", help="print JSON in place of the summary")
    add("--html", type=Path, metavar="OUT", help="also write the report as one HTML file")

    goal = parser.add_argument_group("the threshold's goal (default: the best F1)")
    add = goal.add_mutually_exclusive_group().add_argument
    add("--beta", type=float, metavar="B", help="the best F-beta; above 1 favours recall")
    add("--min-precision", type=float, metavar="P", help="the most recall at this precision")
    add("--min-recall", type=float, metavar="R", help="the most precision at this recall")
    add(
        "--costs",
        type=float,
        nargs=2,
        metavar=("FP", "FN"),
        help="the least total cost, given that of one false positive and one false negative",
    )
    add("--top", type=number, metavar="N", help="a budget of N flags; below 1, a share of the rows")

    add = parser.add_argument_group("where the file is ambiguous").add_argument
    add("--encoding", metavar="NAME", help="such as utf-8, cp932, cp1250 or cp1252")
    add("--sep", metavar="CHAR", help="the separator, such as ';' or tab")
    add("--decimal", metavar="MARK", help="the decimal mark, '.' or ','")


def number(text: str) -> float:
    """A whole number stays one, which is exact however large."""
    return int(text) if text.lstrip("+-").isdecimal() else float(text)


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"must be from 0 to 1, not {text}")
    return float(text)


def run(arguments: argparse.Namespace) -> int:
    import msgspec

    from prlab.files.predictions import read_predictions
    from prlab.report.evaluation import evaluate
    from prlab.report.report import check_destination

    if arguments.html:
        check_destination(arguments.html)
    threshold = _thresholds(arguments.threshold, arguments.score)
    rows = read_predictions(
        arguments.file,
        arguments.label,
        arguments.score,
        pos_label=arguments.pos_label,
        group=arguments.group,
        by=arguments.by,
        weight=arguments.weight,
        encoding=arguments.encoding,
        sep=arguments.sep,
        decimal=arguments.decimal,
    )
    report = evaluate(
        rows[arguments.label],
        {name: rows[name] for name in arguments.score},
        sample_weight=rows.get(arguments.weight),
        groups=rows.get(arguments.group),
        by=rows.get(arguments.by),
        beta=arguments.beta,
        min_precision=arguments.min_precision,
        min_recall=arguments.min_recall,
        costs=arguments.costs,
        top=arguments.top,
        threshold=threshold,
    )
    if arguments.html:
        report.save(arguments.html)
    if arguments.json:
        # json's own indenting takes seconds for a report on many segments.
        print(msgspec.json.format(json.dumps(report.to_dict(), allow_nan=False), indent=2))
    else:
        print(report, f"\n\nWrote {arguments.html}" if arguments.html else "", sep="")
    return 0 if arguments.fail_under is None else _gate(report, arguments.fail_under)


def _thresholds(values: list[float] | None, scores: list[str]) -> float | dict[str, float] | None:
    if values is None or len(values) == 1:
        return values[0] if values else None
    if len(values) != len(scores):
        raise ValueError(f"give --threshold once, or once for each of the {len(scores)} scores.")
    return dict(zip(scores, values, strict=True))


def _gate(report: Any, least_ap: float) -> int:
    name = report.decision.score
    if name is None:
        reason = "no score is recommended"
    elif (low := report.scores[name].low) < least_ap:
        reason = f"the AP of {name!r} may be as low as {low:.6g}"
    else:
        return 0
    print(f"prlab: failed --fail-under {least_ap:g}: {reason}.", file=sys.stderr)
    return 1
