create table heartbeats (
    workspace_id uuid,
    id uuid,
    status text not null default 'gathering' check (status in ('gathering', 'sorting', 'unchanged', 'completed', 'failed')),
    day date not null,
    -- What the model is asked about, in the order of its numbers.
    changes json not null default '[]',
    items json not null default '[]',
    troubles text[] not null default '{}',
    run_id uuid,
    error text,
    created_at timestamptz not null,
    ended_at timestamptz,
    primary key (workspace_id, id)
);
create unique index one_open_heartbeat on heartbeats (workspace_id) where ended_at is null;
call isolate('heartbeats');

-- What each source showed when it was last sorted.
create table heartbeat_concerns (
    workspace_id uuid,
    source text,
    key text,
    text text not null,
    primary key (workspace_id, source, key)
);
call isolate('heartbeat_concerns');

-- The sources whose missing connection has been explained.
create table heartbeat_gaps (
    workspace_id uuid,
    source text,
    primary key (workspace_id, source)
);
call isolate('heartbeat_gaps');

alter table workspaces add heartbeat_enabled boolean not null default true;

create table webhooks (
    workspace_id uuid,
    id uuid,
    kind text not null check (kind in ('github', 'generic', 'outbound')),
    name text not null,
    -- The secret, the token and the whole address.
    sealed text not null,
    address text,
    events text[] not null,
    include_agent_events boolean not null,
    created_at timestamptz not null,
    primary key (workspace_id, id)
);
create unique index on webhooks (id);
call isolate('webhooks');

create function inbound_webhook_workspace(webhook uuid) returns setof uuid
language sql stable security definer set search_path from current
    as $$ select workspace_id from webhooks where id = webhook and kind <> 'outbound' $$;

create table events (
    workspace_id uuid,
    id uuid,
    name text not null,
    data json not null,
    raw json,
    source json not null,
    -- Each of these is unique to one happening, so a second event with either is a repeat.
    delivery_key text,
    body_key text,
    root_run_id uuid,
    created_at timestamptz not null,
    primary key (workspace_id, id)
);
create unique index on events (workspace_id, delivery_key) where delivery_key is not null;
create unique index on events (workspace_id, body_key) where body_key is not null;
create index on events (workspace_id, root_run_id) where root_run_id is not null;
call isolate('events');

create table triggers (
    workspace_id uuid,
    id uuid,
    trigger text not null,
    filter json not null,
    webhook_id uuid,
    instruction text not null,
    actor_id text,
    capabilities text[] not null,
    actor_fallback text,
    mission_id uuid,
    bounds json not null,
    person_id uuid not null,
    subscriber text,
    -- The day and the limit under which the budget ran out. Nothing starts until one of them changes.
    held_by text,
    created_at timestamptz not null,
    deleted_at timestamptz,
    primary key (workspace_id, id)
);
call isolate('triggers');

-- One event's claim on one trigger.
create table trigger_firings (
    workspace_id uuid,
    id uuid,
    trigger_id uuid not null,
    event_id uuid not null,
    status text not null check (status in ('waiting', 'started', 'completed', 'failed', 'stopped')),
    run_id uuid,
    note text,
    created_at timestamptz not null,
    started_at timestamptz,
    primary key (workspace_id, id),
    unique (workspace_id, event_id, trigger_id),
    foreign key (workspace_id, trigger_id) references triggers,
    foreign key (workspace_id, event_id) references events on delete cascade
);
create index on trigger_firings (workspace_id, trigger_id, status, id);
call isolate('trigger_firings');

-- News wakes a mission as steering does, but its lead sees it as data and not as the owner's word.
alter table steering add news boolean not null default false;
