"""The HTTP API. A request's keys are the command line's flags, and its answer is the command line's JSON.

Only `routes` runs in the server. A worker does the rest, from reading the body to wording the answer.
"""
