"""Makes a journal's past older."""

from adrenatray.app.storage import checksums

_DAY_S = 24 * 3600


def turn_the_clock_back(db, days):
    for table in ("steps", "timeline"):
        for row, time in db.execute(f"SELECT id, time FROM {table}").fetchall():
            checksums.update(db, table, {"time": time - days * _DAY_S}, "id = ?", row)
