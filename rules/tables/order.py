"""From a tables file, which is laid out as the article is, to the shape of the year loop."""

from typing import Any

from rules.tables.names import BASIC_TRAINING, COMBAT_ACTIONS
from rules.tables.yearly import OrderTables, read_tables


def _arm(written: dict[str, Any]) -> dict[str, Any]:
    arm = dict(written)
    arm["assignments"] = arm.pop("specific")
    arm["officers_special"] = arm.pop("special_teaching", None)
    for purpose in ("survival", "promotion"):
        if modifier := arm.pop(f"{purpose}_dm", None):
            arm[f"{purpose}_dms"] = [modifier]
    return arm


def order_tables(file: dict[str, Any]) -> OrderTables:
    enlistment, special, reenlistment = file["enlistment"], file["special"], file["reenlistment"]
    written = {
        "enlisted": file["ranks"]["enlisted"],
        "officers": file["ranks"]["teaching"],
        "reenlistment": {"target": reenlistment["throw"], "dms": reenlistment["dms"]},
        "find_centre": {"target": enlistment["find_centre"], "dms": enlistment["find_centre_dms"]},
        "arms": {name: _arm(arm) for name, arm in file["arms"].items()},
        "skill_tables": file["skill_tables"],
        "combat": COMBAT_ACTIONS,
        "knighthood": special["knighthood"],
        "schools": {
            BASIC_TRAINING: enlistment["basic_training"],
            "Specialist School": {"table": special["specialist_school"]},
            "Ship Training": special["ship_training"],
            "Recruiting": {"gives": ["Recruiting"]} | special["recruiting"],
        },
    }
    return read_tables(written | file["mustering_out"], OrderTables)
