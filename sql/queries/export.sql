-- name: rows
-- After is_arxiv come the fields that rows.py names in _PER_PAPER, in that order.
SELECT id, title, abstract, authors, categories, submitted, nullif(doi, ''), is_arxiv, score,
       (SELECT probability FROM judgements WHERE question = %(screen)s AND judgements.text = paper.text),
       CASE WHEN cardinality(%(labels)s::integer[]) > 0 THEN ARRAY(
           SELECT (SELECT probability FROM judgements WHERE question = label AND judgements.text = paper.text)
           FROM unnest(%(labels)s::integer[]) WITH ORDINALITY AS labels (label, place) ORDER BY place
       ) END
FROM (SELECT * FROM ({papers}) AS paper ORDER BY position) AS paper, text_of(text)
ORDER BY position;
