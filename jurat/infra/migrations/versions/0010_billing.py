"""Prices, the ledger and its reservations, what is for sale, orders, refunds and subscriptions."""

from jurat.infra.migrations import execute, isolate, keep_global, share_with_system

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    execute("""
        ALTER TABLE model_attempts ADD cost bigint NOT NULL DEFAULT 0, ADD price_version integer;

        CREATE TABLE billing_settings (
            sole boolean PRIMARY KEY DEFAULT true CHECK (sole),
            enforced boolean NOT NULL,
            sealed text NOT NULL
        );
        CREATE TABLE prices (
            model text COLLATE "C" NOT NULL,
            version integer NOT NULL,
            prompt bigint NOT NULL CHECK (prompt >= 0),
            completion bigint NOT NULL CHECK (completion >= 0),
            since timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (model, version)
        );
        CREATE TABLE offers (name text COLLATE "C" PRIMARY KEY, terms text NOT NULL);
        CREATE TABLE redeem_codes (
            id uuid PRIMARY KEY,
            hash bytea NOT NULL UNIQUE,
            credits bigint NOT NULL CHECK (credits > 0),
            uses_left integer NOT NULL CHECK (uses_left >= 0),
            expires_at timestamptz NOT NULL
        );

        CREATE TABLE wallets (
            tenant_id uuid PRIMARY KEY DEFAULT current_tenant() REFERENCES tenants,
            balance bigint NOT NULL DEFAULT 0,
            budget bigint,
            month date,
            spent_in_month bigint NOT NULL DEFAULT 0
        );
        CREATE TABLE ledger (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            number bigint GENERATED ALWAYS AS IDENTITY,
            key text NOT NULL,
            kind text NOT NULL
                CHECK (kind IN ('spend', 'grant', 'code', 'purchase', 'period', 'refund', 'failed_refund')),
            amount bigint NOT NULL,
            subject uuid,
            note text NOT NULL,
            at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, number),
            UNIQUE (tenant_id, key)
        );
        CREATE INDEX ON ledger (tenant_id, subject) WHERE kind <> 'spend';
        CREATE FUNCTION this_month() RETURNS date LANGUAGE sql STABLE
            RETURN date_trunc('month', now() AT TIME ZONE 'UTC');
        -- The one writer of a balance, which therefore is its ledger's sum.
        CREATE FUNCTION post_entry() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO wallets AS w (tenant_id, balance, month, spent_in_month)
            VALUES (NEW.tenant_id, NEW.amount, this_month(), -NEW.amount * (NEW.kind = 'spend')::int)
            ON CONFLICT (tenant_id) DO UPDATE SET
                balance = w.balance + excluded.balance,
                month = greatest(w.month, excluded.month),
                spent_in_month = excluded.spent_in_month
                                 + CASE WHEN w.month >= excluded.month THEN w.spent_in_month ELSE 0 END;
            RETURN NULL;
        END $$;
        CREATE TRIGGER post_entry AFTER INSERT ON ledger FOR EACH ROW EXECUTE FUNCTION post_entry();
        CREATE TABLE reservations (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL,
            amount bigint NOT NULL CHECK (amount >= if_lost),
            if_lost bigint NOT NULL CHECK (if_lost >= 0),
            note text NOT NULL,
            due_at timestamptz NOT NULL,
            PRIMARY KEY (tenant_id, id)
        );

        CREATE TABLE orders (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL UNIQUE,
            number bigint GENERATED ALWAYS AS IDENTITY,
            offer text NOT NULL,
            terms text NOT NULL,
            channel text NOT NULL,
            amount bigint NOT NULL CHECK (amount > 0),
            currency text NOT NULL,
            buyer text NOT NULL,
            state text NOT NULL CHECK (state IN ('PENDING', 'PAID', 'CLOSED', 'MISMATCHED')),
            effect text NOT NULL,
            detail text,
            remote_id text,
            url text,
            payment text CHECK (payment IS NOT NULL OR state <> 'PAID'),
            created_at timestamptz NOT NULL DEFAULT now(),
            paid_at timestamptz,
            due_at timestamptz,
            PRIMARY KEY (tenant_id, id),
            UNIQUE (channel, payment)
        );
        CREATE INDEX ON orders (due_at) WHERE due_at IS NOT NULL;
        CREATE TABLE refunds (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            order_id uuid NOT NULL,
            amount bigint NOT NULL CHECK (amount > 0),
            credits bigint NOT NULL CHECK (credits >= 0),
            reason text NOT NULL,
            state text NOT NULL CHECK (state IN ('PENDING', 'SUCCEEDED', 'FAILED')),
            effect text NOT NULL,
            detail text,
            created_at timestamptz NOT NULL DEFAULT now(),
            due_at timestamptz,
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, order_id) REFERENCES orders
        );
        CREATE INDEX ON refunds (order_id);
        CREATE INDEX ON refunds (due_at) WHERE due_at IS NOT NULL;
        CREATE TABLE subscriptions (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            -- Its order's, if it was bought.
            id uuid NOT NULL,
            plan text NOT NULL,
            credits bigint NOT NULL,
            period interval NOT NULL,
            periods integer NOT NULL,
            granted integer NOT NULL DEFAULT 0 CHECK (granted <= periods),
            starts_at timestamptz NOT NULL,
            stopped boolean NOT NULL DEFAULT false,
            due_at timestamptz,
            PRIMARY KEY (tenant_id, id)
        );
        CREATE INDEX ON subscriptions (due_at) WHERE due_at IS NOT NULL;
    """)
    keep_global(["billing_settings"], app="SELECT (enforced)")
    keep_global(["prices"], system="SELECT, INSERT", app="SELECT")
    keep_global(["offers"], app="SELECT")
    keep_global(["redeem_codes"], app="SELECT, UPDATE (uses_left)")
    isolate(["reservations"])
    isolate(["ledger"], rights="SELECT, INSERT")
    isolate(["wallets", "orders", "refunds", "subscriptions"], rights="SELECT, INSERT, UPDATE")
    share_with_system(["orders", "refunds"])
    share_with_system(["reservations", "subscriptions"], rights="SELECT (tenant_id, id, due_at)")
