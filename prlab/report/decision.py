"""The report's first paragraph: which score to use, at what threshold, and what that brings."""

import math
from collections.abc import Mapping

from prlab.metrics.formatting import quoted
from prlab.metrics.inputs import Cases
from prlab.report import words
from prlab.report.merit import lead_p_value, merit, merit_name, merit_of
from prlab.report.summary import LEVEL, Decision, Pair, Summary, Threshold


def decide(report: Summary, cases: Mapping[str, Cases]) -> Decision:
    """Judge the scores by the user's goal, or say why that cannot be done."""
    # Equals go by AP and then by name, so the order of the columns settles nothing.
    by_ap = sorted(report.scores, key=lambda name: (-report.scores[name].ap, name))
    skilled = [name for name in by_ap if report.scores[name].beats_chance]
    rules = {name: rule for name in skilled if (rule := report.scores[name].threshold)}
    usable = {name: rule for name, rule in rules.items() if rule.meets_goal is not False}
    if not skilled:
        decision = _undecided("No score can be recommended: none is shown to beat chance.")
    elif not rules and report.has_few_positives:
        decision = _by_ap_alone(report, skilled)
    elif not usable:
        decision = _undecided(_why_the_goal_is_not_met(report, rules))
    else:
        decision = _best_rule(report, cases, usable)
    sentences = [decision.text, *_on_segments(report, decision.score), *_on_reversed(report)]
    return Decision(decision.score, decision.threshold, " ".join(sentences))


def _undecided(why: str) -> Decision:
    return Decision(None, None, why)


def _by_ap_alone(report: Summary, skilled: list[str]) -> Decision:
    best, *others = skilled
    why = "There are too few positives to choose a threshold and test it"
    if report.aim.floor_on:
        return _undecided(f"{why}, so {words.floor(report)} cannot be promised.")
    if not others:
        return Decision(best, None, f"Use {quoted(best)} to rank: it beats chance. {why}.")
    pair = _pair_of(report.comparisons, best, others[0])
    doubt = "" if pair.winner else f", though its lead over {quoted(others[0])} may be luck"
    return Decision(best, None, f"Use {quoted(best)} to rank: it has the best AP{doubt}. {why}.")


def _why_the_goal_is_not_met(report: Summary, rules: Mapping[str, Threshold]) -> str:
    floor_on = report.aim.floor_on
    if floor_on is None:
        return "The threshold in use flags more than the budget. Leave it out to get one that fits."
    opening = f"No score can be recommended: {words.floor(report)} cannot be promised."
    if not rules:
        return f"{opening} No threshold reaches it on the rows that choose. Try a lower floor."
    closest = max(rules, key=lambda name: _or_zero(getattr(rules[name], floor_on).low))
    rule = rules[closest]
    measured = getattr(rule, floor_on)
    advice = "Try another threshold" if report.thresholds_given else "Try a lower floor"
    if measured.estimate >= report.aim.value:
        advice = f"That leaves too little margin for luck. {advice}, or test on more positives"
    return (
        f"{opening} The closest is {quoted(closest)}, {words.rule(rule)}, with {floor_on} "
        f"{words.share(measured)}. {advice}."
    )


def _best_rule(
    report: Summary, cases: Mapping[str, Cases], rules: Mapping[str, Threshold]
) -> Decision:
    goal = report.aim
    rivals = {
        name: (cases[name], rule.value if report.thresholds_given else None)
        for name, rule in rules.items()
    }
    best, *others = rules
    if others:
        merits = {name: merit(scored, goal, in_use) for name, (scored, in_use) in rivals.items()}
        best, *others = sorted(rules, key=lambda name: -round(merits[name], 12))
    rule, share = rules[best], rules[best].per_case

    positives, negatives = share["tp"] + share["fn"], share["fp"] + share["tn"]
    blind = {"flagging nothing": merit_of(goal, negatives, 0, positives, 0)}
    # Flagging everything has all the recall, but breaks a budget, and mostly a precision floor.
    if merit_name(goal) != "recall" or not rule.fn + rule.tn:
        blind["flagging every row"] = merit_of(goal, 0, negatives, 0, positives)
    simplest = max(blind, key=lambda name: blind[name])
    if merit_of(goal, **share) <= blind[simplest] + 1e-12:
        where = "at the threshold in use" if report.thresholds_given else "for this goal"
        return _undecided(
            f"No score can be recommended {where}: {simplest} does at least as well as "
            f"{quoted(best)}, {words.rule(rule)}. The goal was {words.goal(report)}."
        )

    sentences = [
        f"Use {quoted(best)}, and {words.rule(rule)}.",
        _on_the_goal(report, rule),
        _against_doing_nothing(report, rule),
    ]
    if others:
        second = others[0]
        p_value = lead_p_value(merits[best] - merits[second], goal, rivals[best], rivals[second])
        ours, theirs = (words.number(abs(merits[name])) for name in (best, second))
        # The best of several was picked, and any of the pairs could have looked best by luck.
        is_clear = p_value * math.comb(len(rules), 2) <= LEVEL
        basis = "On all the rows" if report.thresholds_given else "With each tuned on all the rows"
        sentences.append(
            f"{basis}, its {merit_name(goal)} is {ours} against {theirs} for {quoted(second)}"
            + ("." if is_clear else "; that gap may be luck, so either may serve.")
        )
    if unmet := [quoted(name) for name in sorted(report.scores) if _falls_short(report, name)]:
        sentences.append(f"The goal is not shown to be met by {' or '.join(unmet)}.")
    return Decision(best, rule.value, " ".join(sentences))


def _falls_short(report: Summary, name: str) -> bool:
    rule = report.scores[name].threshold
    return rule is None or rule.meets_goal is False


def _on_the_goal(report: Summary, rule: Threshold) -> str:
    if floor_on := report.aim.floor_on:
        measured = getattr(rule, floor_on)
        how = "" if measured.low >= report.aim.value else "it was chosen with a margin, and "
        result = f"{how}it measured {words.share(measured)}"
        return f"That meets the goal of {words.floor(report)}: {result}."
    if report.aim.name == "top":
        return "That keeps within the budget."
    if report.thresholds_given:
        return f"That is the threshold in use; another may come closer to {words.goal(report)}."
    return f"That is the threshold for {words.goal(report)}."


def _against_doing_nothing(report: Summary, rule: Threshold) -> str:
    # Enough cases to hold ten catches, so that whole numbers tell the story.
    caught = rule.per_case["tp"] or rule.per_case["fn"]
    cases = max(1000, 10 ** math.ceil(math.log10(10 / caught)))
    tn, fp, fn, tp = (cases * rule.per_case[name] for name in ("tn", "fp", "fn", "tp"))
    text = (
        f"Of every {cases:,} cases, about {tp + fn:,.0f} are positive. Doing nothing catches none; "
        f"this catches {tp:,.0f}, and raises {fp:,.0f} false alarm{'' if round(fp) == 1 else 's'}."
    )
    if costs := report.goal.get("costs"):
        ours, nothing, everything = (
            words.amount(costs["fp"] * alarms + costs["fn"] * misses)
            for alarms, misses in [(fp, fn), (0, tp + fn), (fp + tn, 0)]
        )
        text += f" That costs {ours}, against {nothing} for no flags and {everything} for all."
    return text


def _on_segments(report: Summary, chosen: str | None) -> list[str]:
    """A score can lead over all rows together, and still rank worse within each query."""
    if not report.mean_ap_comparisons:
        return []
    means = {name: each.mean_ap.estimate for name, each in report.scores.items() if each.mean_ap}
    best, second = sorted(means, key=lambda name: (-means[name], name))[:2]
    other = second if chosen is None or chosen == best else chosen
    pair = _pair_of(report.mean_ap_comparisons, best, other)
    ours, theirs = words.number(means[best]), words.number(means[other])
    figures = f"mean AP {ours} against {theirs} for {quoted(other)}"
    if pair.winner:
        return [
            f"If each segment is ranked on its own, as in search, use {quoted(best)}: {figures}."
        ]
    return [f"Within segments {quoted(best)} leads, {figures}, but that may be luck."]


def _on_reversed(report: Summary) -> list[str]:
    return [
        f"{quoted(name)} looks reversed, and has not had a fair trial: turn it round and run again."
        for name in sorted(report.scores)
        if report.scores[name].reversed_ap is not None
    ]


def _pair_of(pairs: list[Pair], one: str, other: str) -> Pair:
    return next(pair for pair in pairs if {pair.a, pair.b} == {one, other})


def _or_zero(value: float) -> float:
    return 0.0 if math.isnan(value) else value
