"""Choosing a threshold."""

from typing import Any

import numpy as np
import pandas as pd

import prlab
from prlab import Exercise, Question
from prlab.practice.given import Given


def three_thresholds() -> dict[str, Any]:
    return {
        "false_alarm_cost": 3,
        "miss_cost": 40,
        "positives": 50,
        "tp": [20, 38, 47],  # at the high, middle and low thresholds
        "fp": [5, 60, 260],
    }


def price_three_thresholds(given: Given) -> float:
    false_alarms = np.array(given.fp)
    misses = given.positives - np.array(given.tp)
    total_costs = given.false_alarm_cost * false_alarms + given.miss_cost * misses
    return total_costs.min()


def _prices_swapped(given: Given) -> float:
    given.false_alarm_cost, given.miss_cost = given.miss_cost, given.false_alarm_cost
    return price_three_thresholds(given)


def _true_positives_charged(given: Given) -> float:
    return min(given.false_alarm_cost * np.array(given.fp) + given.miss_cost * np.array(given.tp))


def _cost_of_the_low_threshold(given: Given) -> float:
    misses = given.positives - given.tp[-1]
    return given.false_alarm_cost * given.fp[-1] + given.miss_cost * misses


def recall_at_floor(is_positive: np.ndarray, scores: np.ndarray, floor: float) -> float:
    curve = prlab.pr_curve(is_positive, scores)
    allowed = curve[curve["precision"] >= floor]
    return max(allowed["recall"], default=0)


def _stops_at_first_dip(is_positive: np.ndarray, scores: np.ndarray, floor: float) -> float:
    curve = prlab.pr_curve(is_positive, scores)
    return max(curve["recall"][curve["precision"].cummin() >= floor], default=0)


def _breaks_ties(is_positive: np.ndarray, scores: np.ndarray, floor: float) -> float:
    return recall_at_floor(is_positive, scores - 1e-6 * np.arange(len(scores)), floor)


def searched_and_unused_emails() -> dict[str, Any]:
    emails = prlab.load_emails().rename(columns={"language_model_reworded": "score"})
    validation = emails.loc[emails["part"] == "validation", ["is_spam", "score"]]
    rows = np.random.default_rng(1).permutation(len(validation))[:100]
    return {
        "searched": validation.iloc[rows],
        "unused": emails.loc[emails["part"] == "test", ["is_spam", "score"]],
        "threshold": 0.52,
    }


def precision_promised_too_soon(given: Given) -> tuple[str, float]:
    is_held_back = given.unused["score"] >= given.threshold
    return "optimism", given.unused["is_spam"][is_held_back].mean()


def _measured_on(given: Given, emails: pd.DataFrame) -> tuple[str, float]:
    return precision_promised_too_soon(Given(unused=emails, threshold=given.threshold))


def _recall_on_unused(given: Given) -> tuple[str, float]:
    spam = given.unused[given.unused["is_spam"]]
    return "optimism", (spam["score"] >= given.threshold).mean()


def two_months_of_payments() -> dict[str, Any]:
    rng = np.random.default_rng(3)
    payments = pd.DataFrame({"month": np.repeat(["January", "February"], 2_000)})
    payments["is_fraud"] = rng.random(4_000) < 0.02
    payments["score"] = rng.normal(2 * payments["is_fraud"])
    payments["amount"] = rng.lognormal(4, 1, 4_000).round()
    return {"payments": payments, "candidates": [0.5, 1.0, 1.5, 2.0, 2.5], "false_alarm_cost": 5}


def fraud_priced_by_amount(given: Given) -> tuple[float, float]:
    def cost_in(month: str, threshold: float) -> float:
        rows = given.payments[given.payments["month"] == month]
        flagged = rows["score"] >= threshold
        false_alarms = rows[flagged & ~rows["is_fraud"]]
        misses = rows[~flagged & rows["is_fraud"]]
        return given.false_alarm_cost * len(false_alarms) + misses["amount"].sum()

    best_threshold = min(given.candidates, key=lambda threshold: cost_in("January", threshold))
    return best_threshold, cost_in("February", best_threshold)


def _chosen_and_scored_on(given: Given, month: str) -> tuple[float, float]:
    """What the solution gives when this one month's payments play both parts."""
    rows = given.payments[given.payments["month"] == month]
    given.payments = pd.concat([rows.assign(month="January"), rows.assign(month="February")])
    return fraud_priced_by_amount(given)


def _scored_on_both_months(given: Given) -> tuple[float, float]:
    threshold, february_cost = fraud_priced_by_amount(given)
    _, january_cost = _chosen_and_scored_on(given, "January")
    return threshold, january_cost + february_cost


PRACTICE = [
    Exercise(
        slug="price-three-thresholds",
        kind="calculation",
        data=three_thresholds,
        solve=price_three_thresholds,
        explanation="The middle threshold has 60 false alarms at 3 and 12 misses at 40.",
        hints=[
            "The misses are the positives that were not caught: 50 minus TP.",
            "Work out 3 × FP + 40 × FN for each threshold, and take the least.",
        ],
        mistakes={
            _prices_swapped: "You swapped the prices. A miss is a false negative.",
            _true_positives_charged: (
                "You charged for the true positives. The misses are the positives that were left "
                "over."
            ),
            _cost_of_the_low_threshold: (
                "That is the low threshold. It has the fewest misses, but its false alarms add up."
            ),
        },
    ),
    Exercise(
        slug="recall-at-a-precision-floor",
        kind="function",
        solve=recall_at_floor,
        retired=True,
        cases=[
            (np.array(labels, dtype=bool), np.array(scores, dtype=float), floor)
            for labels, scores, floor in [
                ([1, 1, 0, 0, 0, 1], [9, 8, 7, 6, 5, 4], 0.6),
                ([1, 0, 1, 1, 0, 0], [9, 8, 7, 6, 5, 4], 0.7),
                ([0, 1, 1, 0, 1], [2, 9, 1, 3, 8], 0.9),
                ([1, 1, 0, 0], [9, 5, 5, 5], 0.8),
                ([1, 1, 0, 1], [9, 8, 7, 6], 0.75),
                ([0, 0, 1], [9, 8, 7], 0.5),
            ]
        ],
        explanation="Precision can dip under the floor and come back, so every threshold has to "
        "be looked at.",
        hints=[
            "`prlab.pr_curve` gives one row for each threshold, with ties already handled.",
            "Keep the rows whose precision is at least the floor. `max(..., default=0)` copes "
            "when none is left.",
        ],
        mistakes={
            _stops_at_first_dip: (
                "You stopped when precision first fell under the floor. It can recover further "
                "down the ranking."
            ),
            _breaks_ties: "You cut between tied scores. A threshold flags all of them or none.",
            lambda labels, scores, floor: recall_at_floor(labels, scores, floor + 1e-9): (
                "A precision exactly at the floor is allowed: use `>=`."
            ),
        },
    ),
    Exercise(
        slug="precision-promised-too-soon",
        kind="flaw",
        data=searched_and_unused_emails,
        solve=precision_promised_too_soon,
        choices=["arithmetic", "optimism", "metric"],
        explanation="The search accepted only a precision of 90% or more, so her emails could not "
        "have shown less. On the unused emails, her threshold falls short of that floor.",
        hints=[
            "Which emails chose the threshold, and which emails measured it?",
            "Keep the rows of `given.unused` whose score is at least `given.threshold`. What share "
            "of them are spam?",
        ],
        mistakes={
            lambda given: _measured_on(given, given.searched): (
                "The right flaw, but that is her own number again. Measure on the unused emails."
            ),
            lambda given: _measured_on(given, pd.concat([given.searched, given.unused])): (
                "The right flaw, but your number still includes the emails that chose the "
                "threshold."
            ),
            _recall_on_unused: (
                "The right flaw, but that is the recall. Precision is a share of the flagged "
                "emails."
            ),
        },
    ),
    Exercise(
        slug="fraud-priced-by-amount",
        kind="judgement",
        data=two_months_of_payments,
        solve=fraud_priced_by_amount,
        shares=False,
        explanation="January chose the threshold, so only February can judge it fairly, even "
        "though another threshold would have suited February better.",
        hints=[
            "Write a function for the cost of one threshold in one month: 5 for each false alarm, "
            "plus the amounts of the frauds that were not flagged.",
            "Find the cheapest candidate in January, then work out its cost in the other month.",
        ],
        mistakes={
            lambda given: _chosen_and_scored_on(given, "January"): (
                "The right threshold, but you scored it on the rows that chose it."
            ),
            lambda given: _chosen_and_scored_on(given, "February"): (
                "You tuned again on February, so that cost is the best of five and is optimistic "
                "too."
            ),
            _scored_on_both_months: (
                "That total includes January, the rows that chose the threshold."
            ),
        },
    ),
    Question(
        slug="both-costs-double",
        text="The cost of a miss and the cost of a false alarm both double. What happens to the "
        "cheapest threshold?",
        options={
            "It falls, because misses cost more.": "False alarms cost twice as much too, and they "
            "pull the other way just as hard.",
            "It stays where it is.": "Every threshold's cost doubles, so the same one is least. "
            "What matters is how many false alarms one miss is worth.",
            "It moves towards the one with the best F1.": "F1 takes no account of costs, and "
            "nothing draws the cheapest threshold towards it.",
        },
        right="b",
        hints=["If every threshold's cost doubles, which cost is now the smallest?"],
    ),
    Question(
        slug="drift-or-optimism",
        text="You split one day's cases at random into two small halves. The best threshold for "
        "the first half has an F1 of 0.74 there, but only 0.63 on the second half. Over many such "
        "splits, the first half usually looks better. Why?",
        options={
            "The world changed between the two halves.": "Both halves were drawn at random from "
            "the same day, so they come from the same world.",
            "The threshold should be chosen again, on the second half.": "That would raise the "
            "second number, by making it just as optimistic as the first.",
            "The search fitted the first half's luck.": "The best of many thresholds is partly "
            "the luckiest. The second half's number is the one to report.",
        },
        right="c",
        hints=["The halves are alike. Which of them had a part in choosing the threshold?"],
    ),
    Question(
        slug="eight-out-of-eight",
        text="On the test rows your threshold catches all 8 of the 8 positives. What should you "
        "report as its recall?",
        options={
            "1, with an interval from 0.68 to 1": "That is the Wilson interval. A true recall of "
            "0.75 would still catch all eight one time in ten.",
            "1, with no interval, as nothing was missed": "Eight cases say little about the next "
            "thousand, even when all eight go well.",
            "1, with a narrow interval if there were many negatives": "Recall is a share of the "
            "positives. Negatives tell you nothing about it.",
        },
        right="a",
        hints=[
            "Could a threshold that misses some positives still catch eight in a row?",
            "Try `prlab.wilson_interval(8, 8)`.",
        ],
    ),
    Question(
        slug="a-floor-just-met",
        text="You promise a recall of at least 0.8. You pick the threshold that catches exactly "
        "160 of the 200 positives in your validation set. Future cases will be of the same kind. "
        "How likely is it that the true recall keeps your promise?",
        options={
            "Certain, because the floor was met on the validation set": "The validation set is "
            "one sample. The true recall may be a little higher or a little lower.",
            "About 95 times in 100": "That needs a margin above the floor, such as the one that "
            "`confidence=0.95` leaves.",
            "Almost impossible, because of optimism": "The sample is about as likely to have "
            "shown too low a recall as too high a one.",
            "About half of the time": "The threshold sits right at the edge, so the sample's luck "
            "decides on which side the true recall lies.",
        },
        right="d",
        hints=["How much room did you leave for the sample to be a little wrong?"],
    ),
]
