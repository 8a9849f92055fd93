-- What a tree of runs holds of the budget of the run that set it off.
alter table accounts add loan json;

alter table notices add addressee json;

create table schedules (
    workspace_id uuid references workspaces,
    id uuid,
    title text not null,
    origin text not null check (origin in ('manual', 'scheduled', 'detected', 'default')),
    routine text,
    -- With neither an agent nor a mission, the input is a reminder's text.
    agent text,
    input text,
    mission json,
    timing json not null,
    follows_workspace boolean not null default false,
    status text not null check (status in ('detected', 'active', 'paused', 'done', 'failed', 'cancelled')),
    stopped_because text,
    next_run timestamptz,
    catch_up_at timestamptz,
    -- How far a default schedule has reported.
    covered_until timestamptz,
    mandate json not null,
    channel text,
    last_result json,
    created_at timestamptz not null,
    updated_at timestamptz not null,
    primary key (workspace_id, id),
    unique (workspace_id, routine)
);
call isolate('schedules');

create table firings (
    workspace_id uuid,
    id uuid,
    schedule_id uuid not null,
    slot timestamptz not null,
    status text not null check (status in ('running', 'completed', 'failed', 'cancelled', 'skipped')),
    late boolean not null,
    run_id uuid,
    mission_id uuid,
    -- How far its default schedule had reported, should this run do nothing.
    covered_before timestamptz,
    figures text,
    result text,
    fired_at timestamptz not null,
    primary key (workspace_id, id),
    unique (workspace_id, schedule_id, slot),
    foreign key (workspace_id, schedule_id) references schedules on delete cascade
);
create index on firings (workspace_id, schedule_id) where status = 'running';
call isolate('firings');

-- Default schedules have a workflow only around their slots, or when their workspace has moved to another zone.
create function routines_to_wake(before timestamptz) returns table (workspace_id uuid, id uuid)
language sql stable security definer set search_path from current as $$
    select s.workspace_id, s.id from schedules s join workspaces w using (workspace_id)
    where s.routine is not null and s.status = 'active'
      and (s.next_run <= before or (s.follows_workspace and s.timing ->> 'time_zone' <> w.time_zone))
      and not exists (select from open_work o where (o.workspace_id, o.id) = (s.workspace_id, s.id))
$$;
create index on schedules (next_run) where routine is not null and status = 'active';

-- Briefs read the audit by time. A range index costs the writer next to nothing.
create index on audit using brin (at);

-- A row outlives its schedule, so that a declined suggestion never returns.
create table habits (
    workspace_id uuid,
    id uuid,
    agent text not null,
    gist text not null,
    request text not null,
    times int not null,
    -- Every member can read skills, so this becomes one only when it is accepted.
    skill json not null,
    skill_id uuid,
    status text not null check (status in ('detected', 'accepted', 'declined')),
    created_at timestamptz not null,
    primary key (workspace_id, id),
    unique (workspace_id, agent, gist)
);
call isolate('habits');
