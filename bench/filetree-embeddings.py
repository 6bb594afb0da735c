"""Measures what a small local embedding model would add to `find`.

Usage: python bench/filetree-embeddings.py FILE, where FILE is from `filetree-find.ts --out`.
It needs onnxruntime, tokenizers (below 0.23), huggingface_hub and numpy, and downloads the model (23 MB).
"""

import json
import re
import sys
import time

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
PASSAGE_LINES = 30
TOP = 3
# The constant of reciprocal rank fusion.
FUSION = 10

tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
tokenizer.enable_truncation(128)
tokenizer.enable_padding()
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"), options)


def words(text):
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", text))


def embed(texts):
    vectors = []
    for start in range(0, len(texts), 16):
        batch = tokenizer.encode_batch(texts[start : start + 16])
        ids = np.array([item.ids for item in batch])
        mask = np.array([item.attention_mask for item in batch])
        feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        summed = (session.run(None, feed)[0] * mask[:, :, None]).sum(axis=1)
        vectors.append(summed / np.linalg.norm(summed, axis=1, keepdims=True))
    return np.concatenate(vectors)


def passages(file):
    lines = file["text"].split("\n")
    for start in range(0, len(lines), PASSAGE_LINES):
        yield words(" ".join([file["path"], *lines[start : start + PASSAGE_LINES]]))


def fuse(*rankings):
    scores = {}
    for ranking in rankings:
        for place, path in enumerate(ranking):
            scores[path] = scores.get(path, 0) + 1 / (FUSION + place)
    return sorted(scores, key=scores.get, reverse=True)


totals = {}
with open(sys.argv[1], encoding="utf-8") as saved:
    repositories = json.load(saved)
for repository in repositories:
    files = repository["files"]
    started = time.process_time()
    labels = embed([words(f"{file['path']} {file['summary']}") for file in files])
    bodies = [embed(list(passages(file))) for file in files]
    print(f"{repository['name']}: {len(files)} source files embedded in {time.process_time() - started:.0f} s of CPU")
    for question in repository["asked"]:
        [query] = embed([question["query"]])
        scores = labels @ query + np.array([(body @ query).max() for body in bodies])
        by_model = [files[at]["path"] for at in np.argsort(-scores)]
        rankings = {"find": question["ranked"], "model": by_model, "both": fuse(question["ranked"], by_model)}
        for name, ranking in rankings.items():
            totals[name] = totals.get(name, 0) + any(path in question["answers"] for path in ranking[:TOP])
print(totals, "of", sum(len(repository["asked"]) for repository in repositories))
