"""Regression metrics."""

from typing import Any

import numpy as np
import pandas as pd

import prlab
from prlab import Exercise, Question
from prlab.practice.given import Given


def five_deliveries() -> dict[str, Any]:
    return {
        "predicted_minutes": np.array([32, 41, 25, 50, 38]),
        "true_minutes": np.array([30, 45, 25, 62, 36]),
    }


def rmse_of_deliveries(given: Given) -> float:
    minutes_off = given.predicted_minutes - given.true_minutes
    return np.sqrt(np.mean(minutes_off**2))


def _minutes_off(given: Given) -> np.ndarray:
    return given.predicted_minutes - given.true_minutes


def r_squared_of(truth: np.ndarray, predicted: np.ndarray) -> float:
    error_of_the_model = np.sum((predicted - truth) ** 2)
    error_of_the_mean = np.sum((truth - truth.mean()) ** 2)
    return 1 - error_of_the_model / error_of_the_mean


def guest_night_forecasts() -> dict[str, Any]:
    every_year = prlab.load_prefectures()
    nights = every_year.pivot(index="prefecture", columns="year", values="foreign_guest_nights")
    millions = nights / 1_000_000
    forecasts = {"A": millions[2022], "B": millions[2019], "C": 0.7 * millions[2019]}
    return {"true_nights": millions[2023], "forecasts": forecasts}


def forecast_of_guest_nights(given: Given) -> tuple[str, float]:
    mae_by_forecast = {}
    for letter, forecast in given.forecasts.items():
        mae_by_forecast[letter] = abs(forecast - given.true_nights).mean()
    best_letter = min(mae_by_forecast, key=lambda letter: mae_by_forecast[letter])
    return best_letter, mae_by_forecast[best_letter]


def _nights_off(given: Given, letter: str) -> pd.Series:
    return given.forecasts[letter] - given.true_nights


def last_year_as_a_forecast() -> dict[str, Any]:
    nights = guest_night_forecasts()
    return {
        "true_nights": nights["true_nights"],
        "forecast": nights["forecasts"]["A"],
        "reported_r_squared": 0.976,
    }


def r_squared_of_last_year(given: Given) -> tuple[str, float]:
    forecast_mse = np.mean((given.forecast - given.true_nights) ** 2)
    lazy_mse = np.mean((given.true_nights.mean() - given.true_nights) ** 2)
    return "correlation", 1 - forecast_mse / lazy_mse


PRACTICE = [
    Exercise(
        slug="rmse-of-delivery-times",
        kind="calculation",
        data=five_deliveries,
        solve=rmse_of_deliveries,
        explanation="The squares add up to 168, and the one delivery that was 12 minutes late "
        "supplies 144 of that. The MAE is only 4 minutes.",
        hints=[
            "Start with the five errors, prediction minus truth.",
            "Square each error, take the mean of the squares, then take the root.",
        ],
        mistakes={
            lambda given: np.abs(_minutes_off(given)).mean(): (
                "That is the MAE. RMSE squares the errors first, and takes the root only after "
                "the mean."
            ),
            lambda given: np.square(_minutes_off(given)).mean(): (
                "That is the MSE, in square minutes. One step remains."
            ),
            lambda given: np.sqrt(np.sum(_minutes_off(given) ** 2)) / len(given.true_minutes): (
                "You took the root and then divided by 5. The mean goes inside the root."
            ),
            lambda given: np.std(_minutes_off(given)): (
                "That is the standard deviation of the errors, which forgives a lean to one "
                "side. Measure them from 0, not from their own mean."
            ),
        },
    ),
    Exercise(
        slug="write-r-squared",
        kind="function",
        solve=r_squared_of,
        cases=[
            (np.array(truth, dtype=float), np.array(predicted, dtype=float))
            for truth, predicted in [
                ([2, 4, 6, 8], [3, 4, 5, 10]),
                ([10, 20, 60], [15, 30, 45]),
                ([1, 2, 3], [1, 2, 3]),
                ([1, 2, 6], [3, 3, 3]),
                ([1, 2, 3], [4, 5, 6]),
            ]
        ],
        explanation="R² sets the model's squared error against that of always guessing the mean "
        "of the truth. Lose to that guess, and it is negative.",
        hints=[
            "You need two squared errors: the model's, and that of always guessing `truth.mean()`.",
            "Divide the model's by the constant guess's, and take the result from 1.",
        ],
        mistakes={
            lambda truth, predicted: np.corrcoef(truth, predicted)[0, 1] ** 2: (
                "That is the squared correlation, which forgives predictions that are shifted or "
                "stretched."
            ),
            lambda truth, predicted: r_squared_of(predicted, truth): (
                "You divided by the spread of the predictions. The baseline comes from the truth."
            ),
            lambda truth, predicted: max(r_squared_of(truth, predicted), 0): (
                "Do not cut R² off at 0. A model can be worse than the mean."
            ),
            lambda truth, predicted: 1 - np.var(predicted - truth) / np.var(truth): (
                "`np.var` forgives a constant error. Use the mean of the squared errors."
            ),
        },
        by_hand=True,
    ),
    Exercise(
        slug="forecast-of-guest-nights",
        kind="judgement",
        data=guest_night_forecasts,
        solve=forecast_of_guest_nights,
        explanation="A cost in proportion to the error calls for MAE. Repeating 2022, when the "
        "pandemic still kept visitors away, is too low everywhere.",
        hints=[
            "Twice the error costs twice as much. Which metric charges in that way?",
            "For each forecast, take the mean of the absolute errors against `given.true_nights`.",
        ],
        mistakes={
            lambda given: ("B", np.sqrt(np.mean(_nights_off(given, "B") ** 2))): (
                "That is an RMSE, which charges four times as much for twice the error. Is that "
                "how this agency's costs behave?"
            ),
            lambda given: ("B", _nights_off(given, "B").mean()): (
                "That is the mean error with its signs, in which too many and too few cancel. "
                "Both cost money."
            ),
            lambda given: ("A", _nights_off(given, "A").abs().mean()): (
                "The latest year is not always the best guide. Score all three forecasts."
            ),
        },
        choices=["A", "B", "C"],
        shares=False,
    ),
    Exercise(
        slug="r-squared-of-last-year",
        kind="flaw",
        data=last_year_as_a_forecast,
        solve=r_squared_of_last_year,
        choices=["swapped", "correlation", "units"],
        explanation="The prefectures with many guests in 2022 had many in 2023 too, so the "
        "correlation is high. But visitors came back after the pandemic, and every forecast is "
        "far too low. R² notices that, and the correlation does not.",
        hints=[
            "Work out R² yourself. Then try each option, to see which gives the report's number.",
            "The correlation is `np.corrcoef(given.true_nights, given.forecast)[0, 1]`.",
        ],
        mistakes={
            lambda given: ("correlation", r_squared_of(given.forecast, given.true_nights)): (
                "The right flaw, but you swapped the two lists. The truth comes first."
            ),
            lambda given: ("units", r_squared_of(given.true_nights, given.forecast)): (
                "The right number. But R² divides one squared error by another, so units cancel."
            ),
            lambda given: ("swapped", r_squared_of(given.true_nights, given.forecast)): (
                "The right number. But try the swap: it gives an R² far below 0."
            ),
        },
    ),
    Question(
        slug="rmse-far-above-mae",
        text="A model of journey times has an MAE of 2 minutes and an RMSE of 9 minutes on the "
        "same journeys. What does that tell you?",
        options={
            "It usually predicts too long a time.": "Both metrics drop the signs. To see a lean, "
            "look at the mean error.",
            "One of the two has been miscalculated.": "RMSE is never below MAE, and it can be "
            "several times as large.",
            "A few of its errors are very large.": "If all errors had the same size the two would "
            "be equal. Find the large ones and see what they share.",
        },
        right="c",
        hints=["Which of the ten-flat models had an RMSE far above its MAE?"],
    ),
    Question(
        slug="negative-r-squared",
        text="On the test rows, a model's R² is −0.3. What does that mean?",
        options={
            "Its predictions fall when the truth rises.": "Not always. Predictions that follow "
            "the truth perfectly but are all far too high also have a negative R².",
            "Guessing the test rows' mean has less squared error.": "Its squared error is 1.3 "
            "times that of the constant guess.",
            "There is a bug, because a square can never be negative.": "Despite its name, R² is "
            "1 minus a ratio, and the ratio can exceed 1.",
        },
        right="b",
        hints=["R² is 1 minus a ratio of two squared errors. What must that ratio be here?"],
    ),
    Question(
        slug="best-guess-for-mae",
        text="Most claims at an insurer are small and a few are enormous. A model is trained for "
        "the lowest MAE, and its predictions are added up to set a budget. What should you expect?",
        options={
            "The budget will be too low.": "MAE rewards the median, and a few enormous claims "
            "put the mean far above it. Totals need means, so use squared error.",
            "The budget will be too high.": "The enormous claims pull up the mean, but MAE rewards "
            "the median, which they hardly move.",
            "The errors will cancel, and the budget will be about right.": "About as many claims "
            "will be above their prediction as below it, but those above miss by far more.",
        },
        right="a",
        hints=["Which single guess did MAE like best for the land prices?"],
    ),
]
