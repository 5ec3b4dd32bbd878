-- name: try_exclusive
SELECT pg_try_advisory_lock(hashtextextended('litsieve:' || %s, 0));

-- name: release_exclusive
SELECT pg_advisory_unlock(hashtextextended('litsieve:' || %s, 0));

-- name: try_shared
SELECT pg_try_advisory_lock_shared(hashtextextended('litsieve:' || %s, 0));

-- name: release_shared
SELECT pg_advisory_unlock_shared(hashtextextended('litsieve:' || %s, 0));

-- name: is_free
SELECT CASE WHEN pg_try_advisory_lock(name) THEN pg_advisory_unlock(name) ELSE false END
FROM hashtextextended('litsieve:' || %s, 0) AS name;
