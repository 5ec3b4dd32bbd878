-- name: passes
SELECT * FROM harvests ORDER BY oai_set, since, key;

-- name: begin_pass
INSERT INTO harvests (oai_set, since, restart_from) VALUES (%s, %s, %s) RETURNING *;

-- name: checkpoint
UPDATE harvests
SET token = %(token)s, token_expires = %(token_expires)s, restart_from = %(restart_from)s,
    covers_through = %(covers_through)s, finished = %(finished)s
WHERE key = %(key)s;

-- name: drop_superseded
DELETE FROM harvests WHERE oai_set = %(oai_set)s AND since >= %(since)s AND key <> %(key)s;

-- name: drop_unstarted
DELETE FROM harvests WHERE covers_through IS NULL;

-- name: adopt
INSERT INTO harvests (oai_set, since, restart_from, covers_through, finished)
SELECT %(oai_set)s, %(since)s, %(since)s, %(through)s, true
WHERE NOT EXISTS (SELECT FROM harvests WHERE oai_set = %(oai_set)s AND since <= %(since)s AND finished);
