-- One user's spending in one run on one day (UTC). It outlives the review. Money is in US dollars.
CREATE TABLE books (
    key integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run text NOT NULL,
    review text,
    username text NOT NULL,
    day date NOT NULL,
    -- The sum of its calls' charges, which is what the caps limit.
    charged numeric NOT NULL DEFAULT 0,
    UNIQUE (run, username, day)
);
CREATE INDEX ON books (username, day);

-- An endpoint with a key. Times are seconds since 1970, by the database's clock.
CREATE TABLE judge_accounts (
    key integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    digest text NOT NULL UNIQUE,
    -- GCRA: when each limit will have recovered from all that is booked.
    requests_free_at float8 NOT NULL DEFAULT 0,
    tokens_free_at float8 NOT NULL DEFAULT 0,
    -- The share of the quota to which the last 429 slowed it, and when.
    pace float8 NOT NULL DEFAULT 1,
    slowed_at float8 NOT NULL DEFAULT 0,
    -- Fading sums over recent calls. Their ratio corrects our guess at the tokenizer.
    counted_tokens float8 NOT NULL DEFAULT 0,
    guessed_tokens float8 NOT NULL DEFAULT 0
);

-- Every request to a remote judge, written before it leaves.
CREATE TABLE ledger (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    turn float8 NOT NULL,
    -- How many seconds after its turn it left.
    late float8 NOT NULL DEFAULT 0,
    book integer NOT NULL,
    account integer NOT NULL,
    -- An estimate, until it is billed.
    input_tokens integer NOT NULL,
    output_tokens integer NOT NULL DEFAULT 0,
    -- 'reserved' (in flight, or its process died) and 'unknown' are possibly billed.
    state text NOT NULL DEFAULT 'reserved'
        CHECK (state IN ('reserved', 'billed', 'unbilled', 'unknown')),
    -- While it is possibly billed, the most that it can have cost.
    charge numeric NOT NULL
) WITH (fillfactor = 80);
CREATE INDEX ON ledger (account, turn);

-- The jobs at work. Each holds the advisory lock 'litsieve:judging:NAME' for as long as it lives.
CREATE UNLOGGED TABLE judge_workers (
    name text PRIMARY KEY,
    account integer NOT NULL,
    run text NOT NULL,
    username text NOT NULL,
    in_flight integer NOT NULL,
    -- Until then it counts as waiting for a turn.
    waiting_until float8 NOT NULL
);

CREATE FUNCTION clock_seconds() RETURNS float8 LANGUAGE sql AS $$
    SELECT date_part('epoch', clock_timestamp())
$$;

-- After a 429 an account regains 3% of its quota each second.
CREATE FUNCTION present_pace(account judge_accounts) RETURNS float8 LANGUAGE sql AS $$
    SELECT least(1, account.pace + 0.03 * greatest(0, clock_seconds() - account.slowed_at))
$$;

-- Books what calls turned out to cost, and learns from them. Returns the account as it is then.
CREATE FUNCTION settle_calls(own judge_accounts, token_rate float8, endings jsonb)
RETURNS judge_accounts LANGUAGE plpgsql AS $$
DECLARE
    ended record;
BEGIN
    WITH settled AS (
        UPDATE ledger
        SET state = ending.state,
            late = ending.late,
            input_tokens = coalesce(ending.input_tokens, before.input_tokens),
            output_tokens = ending.output_tokens,
            charge = coalesce(ending.charge, before.charge)
        FROM jsonb_to_recordset(endings) AS ending (
                id bigint, state text, late float8, input_tokens integer, output_tokens integer,
                charge numeric, guess float8, hold float8
            )
            JOIN ledger AS before USING (id)
        WHERE ledger.id = ending.id
        RETURNING ledger.book, ledger.turn, ledger.charge - before.charge AS change, ending.hold,
            ending.guess, ending.input_tokens AS counted, before.input_tokens AS estimated
    ), rebooked AS (
        UPDATE books SET charged = charged + change
        FROM (SELECT book, sum(change) AS change FROM settled GROUP BY book) AS changes
        WHERE key = book
    )
    SELECT count(counted) AS calls,
           coalesce(sum(counted), 0) AS counted,
           coalesce(sum(guess) FILTER (WHERE counted IS NOT NULL), 0) AS guessed,
           coalesce(sum(counted - estimated), 0) AS surplus,
           max(hold) AS hold,
           max(turn) FILTER (WHERE hold IS NOT NULL) AS refused_turn
    INTO ended FROM settled;

    own.counted_tokens := own.counted_tokens * 0.97 ^ ended.calls + ended.counted;
    own.guessed_tokens := own.guessed_tokens * 0.97 ^ ended.calls + ended.guessed;
    own.tokens_free_at := own.tokens_free_at + ended.surplus / token_rate;
    IF ended.hold IS NOT NULL THEN
        own.requests_free_at := greatest(own.requests_free_at, clock_seconds() + ended.hold);
        -- Calls that were booked before the last slowing say nothing about the new pace.
        IF ended.refused_turn > own.slowed_at + 0.5 THEN
            own.pace := greatest(0.02, 0.8 * present_pace(own));
            own.slowed_at := clock_seconds();
        END IF;
    END IF;
    RETURN own;
END
$$;

-- The first moment at which one more call keeps every sliding second within the quota.
CREATE FUNCTION window_opens(own integer, tokens float8, request_rate float8, token_rate float8)
RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
    recently constant float8 := clock_seconds() - 3;
BEGIN
    RETURN (
        -- The margins are for jitter on the way, and for tokens that are only estimated.
        SELECT max(left_at) + 1.018
        FROM (
            SELECT turn + late AS left_at, count(*) OVER since AS calls,
                   sum(input_tokens * CASE state WHEN 'billed' THEN 1 ELSE 1.01 END) OVER since AS used
            FROM ledger WHERE account = own AND turn > recently AND state <> 'unbilled'
            WINDOW since AS (ORDER BY turn + late DESC)
        ) AS recent
        WHERE calls + 1 > request_rate OR used + 1.01 * tokens > token_rate
    );
END
$$;

-- One group commit of one worker: stores its answers, settles its ended calls, and reserves a turn
-- and money for as many of its offers, in order, as quota, fairness and caps allow.
CREATE FUNCTION exchange_calls(
    worker text, account_digest text, this_run text, this_review text, this_user text,
    run_cap numeric, user_cap numeric, request_quota float8, token_quota float8, sliding boolean,
    -- No turn is given further ahead than this, except for one to a worker that is `due`.
    horizon float8, due boolean,
    answers jsonb, endings jsonb, offers jsonb
) RETURNS jsonb LANGUAGE plpgsql
-- Plans are kept, and the first is made while the ledger is empty.
SET enable_seqscan = off AS $$
DECLARE
    -- What is left of the quota absorbs jitter.
    headroom constant float8 := 0.995;
    -- Seconds' worth of tokens that may go early, so that long and short requests even out.
    tolerance constant float8 := 0.1;
    today constant date := (now() AT TIME ZONE 'UTC')::date;
    own judge_accounts;
    offer record;
    pace float8; ratio float8; moment float8; next_turn float8; tokens float8;
    mine integer; ours integer; rivals integer; this_book integer; call bigint;
    run_charged numeric; user_charged numeric; reserved numeric := 0;
    grants jsonb := '[]';
    cap text;
BEGIN
    INSERT INTO judgements (question, text, probability, answered_by)
    SELECT (one->>0)::integer, (one->>1)::uuid, (one->>2)::float8, one->>3
    FROM jsonb_array_elements(answers) AS one ORDER BY 1, 2
    ON CONFLICT DO NOTHING;

    -- One lock for all, since a user's cap spans accounts and an account's quota spans users.
    PERFORM pg_advisory_xact_lock(hashtextextended('litsieve:ledger', 0));
    SELECT * INTO own FROM judge_accounts WHERE digest = account_digest;
    IF NOT FOUND THEN
        INSERT INTO judge_accounts (digest) VALUES (account_digest) RETURNING * INTO own;
    END IF;
    IF endings <> '[]' THEN
        own := settle_calls(own, token_quota, endings);
    END IF;
    DELETE FROM judge_workers WHERE name <> worker
        AND pg_try_advisory_xact_lock_shared(hashtextextended('litsieve:judging:' || name, 0));

    moment := clock_seconds();
    mine := coalesce((SELECT in_flight FROM judge_workers WHERE name = worker), 0)
        - jsonb_array_length(endings);
    IF offers <> '[]' THEN
        pace := headroom * present_pace(own);
        ratio := coalesce(own.counted_tokens / nullif(own.guessed_tokens, 0), 1);
        -- A server that has refused a call lately may be counting in a sliding window.
        sliding := sliding OR own.slowed_at > moment - 86400;
        SELECT coalesce(sum(load) FILTER (WHERE username = this_user), 0),
               min(load) FILTER (WHERE username <> this_user AND waiting)
        INTO ours, rivals
        FROM (
            SELECT username, sum(in_flight) AS load, max(waiting_until) > moment AS waiting
            FROM judge_workers WHERE account = own.key AND name <> worker GROUP BY username
        ) AS users;
        SELECT key INTO this_book FROM books
        WHERE run = this_run AND username = this_user AND day = today;
        IF NOT FOUND THEN
            INSERT INTO books (run, review, username, day)
            VALUES (this_run, this_review, this_user, today) RETURNING key INTO this_book;
        END IF;
        SELECT sum(charged) INTO run_charged FROM books WHERE run = this_run;
        SELECT sum(charged) INTO user_charged FROM books
        WHERE username = this_user AND day > today - extract(day FROM today)::integer;
    END IF;

    FOR offer IN SELECT * FROM jsonb_to_recordset(offers) AS one (guess float8, most numeric) LOOP
        cap := CASE
            WHEN offer.most = 0 THEN NULL
            WHEN user_charged + reserved + offer.most > user_cap THEN 'user'
            WHEN run_charged + reserved + offer.most > run_cap THEN 'run'
        END;
        EXIT WHEN cap IS NOT NULL;
        tokens := round(offer.guess * ratio);
        next_turn := greatest(moment, own.requests_free_at, own.tokens_free_at - tolerance);
        IF sliding THEN
            next_turn := greatest(next_turn, window_opens(own.key, tokens, request_quota, token_quota));
        END IF;
        EXIT WHEN next_turn > moment + horizon AND NOT (due AND grants = '[]');
        -- A user with more in flight than one who waits gets only a turn that would go unused.
        EXIT WHEN ours + mine > rivals AND next_turn > moment + 0.02;
        own.requests_free_at := next_turn + 1 / (request_quota * pace);
        own.tokens_free_at := greatest(own.tokens_free_at, next_turn) + tokens / (token_quota * pace);
        INSERT INTO ledger (turn, book, account, input_tokens, charge)
        VALUES (next_turn, this_book, own.key, tokens, offer.most) RETURNING id INTO call;
        grants := grants || jsonb_build_object('id', call, 'turn', next_turn);
        reserved := reserved + offer.most;
        mine := mine + 1;
    END LOOP;

    UPDATE books SET charged = charged + reserved WHERE key = this_book AND reserved > 0;
    UPDATE judge_accounts
    SET requests_free_at = own.requests_free_at, tokens_free_at = own.tokens_free_at,
        pace = own.pace, slowed_at = own.slowed_at,
        counted_tokens = own.counted_tokens, guessed_tokens = own.guessed_tokens
    WHERE key = own.key;
    INSERT INTO judge_workers VALUES (
        worker, own.key, this_run, this_user, mine,
        CASE WHEN cap IS NULL AND jsonb_array_length(grants) < jsonb_array_length(offers)
            THEN next_turn + 0.25 ELSE 0 END
    )
    ON CONFLICT (name) DO UPDATE
    SET in_flight = excluded.in_flight, waiting_until = excluded.waiting_until;

    RETURN jsonb_build_object(
        'received', date_part('epoch', statement_timestamp()),
        'grants', grants,
        'next_turn', next_turn,
        'proven', own.guessed_tokens > 0,
        'cap', cap,
        -- Calls in flight will cost less than they reserved, and so make room under the cap.
        'room_to_come', EXISTS (
            SELECT FROM judge_workers WHERE in_flight > 0
                AND CASE cap WHEN 'run' THEN run = this_run WHEN 'user' THEN username = this_user END
        ),
        'charged', CASE cap WHEN 'run' THEN run_charged ELSE user_charged END
    );
END
$$;
