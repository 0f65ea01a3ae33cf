"""Reads a JSON list of series, and writes the steps that each peer finds in them, with its default settings."""

import json
import sys

from asv.step_detect import detect_steps
from otava.analysis import compute_change_points


def otava(values):
    return [int(point.index) for point in compute_change_points(values)[0]]


def asv(values):
    return [int(step[0]) for step in detect_steps(values)[1:]]


peer = {"otava": otava, "asv": asv}[sys.argv[1]]
json.dump([peer(values) for values in json.load(sys.stdin)], sys.stdout)
