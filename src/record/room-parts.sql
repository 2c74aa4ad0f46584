-- Makes room_parts again, with rowids. A tournament's part can be large, and without them SQLite
-- reads all of that part whenever it looks for a neighbour.
-- No query can tell the difference, so this is no new format, and an older nimd still opens the file.

CREATE TABLE old_room_parts AS SELECT * FROM room_parts;
DROP TABLE room_parts;
CREATE TABLE room_parts (
    room INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    id   INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (room, kind, id)
);
INSERT INTO room_parts SELECT * FROM old_room_parts;
DROP TABLE old_room_parts;
