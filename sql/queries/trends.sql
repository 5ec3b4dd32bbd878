-- name: months
-- A paper with no date, or with only a year, has no month.
SELECT CASE WHEN {has_month} THEN to_char(submitted, 'YYYY-MM') END, year = 0, count(*)
FROM ({papers}) AS paper
GROUP BY 1, 2;

-- name: has_month
-- A bare year is stored as its first day, and gives no day of announcement.
(announced IS NOT NULL OR extract(doy FROM submitted) > 1);

-- name: label_months
SELECT to_char(submitted, 'YYYY-MM'), {counts} FROM ({papers}) AS paper WHERE {has_month} GROUP BY 1;

-- name: packed_days
-- Each dated paper's key, and its day as a number of days since 1970.
SELECT coalesce(string_agg(int4send(key) || int4send(submitted - date '1970-01-01'), ''), '')
FROM ({papers}) AS paper
WHERE submitted IS NOT NULL AND {has_month};

-- name: sample
-- Chosen by id, so that two homes with the same papers read the same ones.
SELECT key, coalesce(categories[1], ''), title, abstract
FROM (
    SELECT key, categories, text FROM ({papers}) AS paper ORDER BY hashtext(id), id LIMIT %s
) AS sample, text_of(text);
