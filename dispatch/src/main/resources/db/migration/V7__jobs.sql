create table jobs (
    workspace_id uuid,
    id uuid,
    kind text not null,
    priority text not null check (priority in ('urgent', 'normal', 'low')),
    key text,
    payload json not null,
    status text not null default 'waiting' check (status in ('waiting', 'running', 'done', 'failed')),
    tries int not null default 0,
    -- Raised by every claim, so that a try which was given up for dead can record nothing.
    epoch int not null default 0,
    progress text,
    error text,
    due_at timestamptz not null,
    created_at timestamptz not null,
    ended_at timestamptz,
    primary key (workspace_id, id)
);
create unique index joinable_jobs on jobs (workspace_id, kind, priority, key) where epoch = 0 and key is not null;
create index waiting_jobs on jobs (workspace_id, priority, due_at, id) where status = 'waiting';
create index running_jobs on jobs (workspace_id, kind, key) where status = 'running';
create index failed_jobs on jobs (workspace_id, id) where status = 'failed';
call isolate('jobs');

create function busy_job_lanes(due_before timestamptz) returns table (workspace_id uuid, priority text)
language sql stable security definer set search_path from current as $$
    select workspace_id, priority from jobs where status = 'waiting' and due_at < due_before
    union select workspace_id, priority from jobs where status = 'running' and due_at < due_before
$$;
