"""Use cases: plain functions from an `ActionContext` to an `Outcome`, one transaction each."""
