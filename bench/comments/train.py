# /// script
# requires-python = ">=3.11"
# dependencies = ["scikit-learn==1.9.1"]
# ///
"""Fits the comment classifier. bench/comments-train.ts sends the samples on stdin, and reads the result from stdout."""

import json
import sys

import numpy as np
from scipy.sparse import vstack
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

# How much of a sample counts as clutter. The rest of it counts as worth keeping.
CLUTTER_SHARE = {"clutter": 1.0, "unsure": 0.35, "informative": 0.0}
# Deleting information is the worse mistake.
WEIGHT = {"clutter": 1.0, "unsure": 1.0, "informative": 2.0}
INVERSE_PENALTY = 0.15
SMALLEST_WEIGHT = 2
FOLDS = 8

samples = json.load(sys.stdin)
vectorizer = CountVectorizer(analyzer=lambda sample: sample["features"], min_df=2, dtype=float)
features = vectorizer.fit_transform(samples)
share = np.array([CLUTTER_SHARE[sample["label"]] for sample in samples])
weight = np.array([WEIGHT[sample["label"]] for sample in samples])


def fit(rows):
    """The weights and the bias, in hundredths."""
    model = LogisticRegression(C=INVERSE_PENALTY, tol=1e-7, max_iter=2000).fit(
        vstack([features[rows], features[rows]]),
        [1] * len(rows) + [0] * len(rows),
        sample_weight=np.r_[share[rows] * weight[rows], (1 - share[rows]) * weight[rows]],
    )
    weights = np.rint(100 * model.coef_[0])
    return np.where(abs(weights) >= SMALLEST_WEIGHT, weights, 0), round(100 * model.intercept_[0])


scores = np.zeros(len(samples))
for known, unseen in GroupKFold(FOLDS).split(samples, groups=[sample["group"] for sample in samples]):
    weights, bias = fit(known)
    scores[unseen] = features[unseen] @ weights + bias

weights, bias = fit(np.arange(len(samples)))
named = {name: int(value) for name, value in zip(vectorizer.get_feature_names_out(), weights) if value}
json.dump({"bias": bias, "weights": named, "scores": scores.tolist()}, sys.stdout)
