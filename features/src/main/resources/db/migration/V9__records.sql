-- Gives a table of a kind's own fields what every record has.
create procedure keep_records(target regclass) language plpgsql as $$
begin
    execute format('alter table %s
        add workspace_id uuid references workspaces,
        add id uuid,
        add version int not null default 1,
        add author json not null,
        add editor json not null,
        add created_at timestamptz not null,
        add updated_at timestamptz not null,
        add deleted_at timestamptz,
        add once_key text,
        add primary key (workspace_id, id)', target);
    execute format('create unique index on %s (workspace_id, once_key) where once_key is not null', target);
    call isolate(target, 'select, insert, update');
end $$;

-- Makes a column name a record of another table in the same workspace.
create procedure link_records(source regclass, link name, target regclass) language plpgsql as $$
begin
    execute format('alter table %s add foreign key (workspace_id, %I) references %s', source, link, target);
    execute format('create index on %s (workspace_id, %I, id)', source, link);
end $$;

create domain slug as text check (value ~ '^[a-z0-9]+(-[a-z0-9]+)*$' and length(value) <= 80);

-- The versions that edits have replaced.
create table record_versions (
    workspace_id uuid,
    id uuid,
    version int,
    fields json not null,
    author json not null,
    editor json not null,
    created_at timestamptz not null,
    updated_at timestamptz not null,
    primary key (workspace_id, id, version)
);
call isolate('record_versions', 'select, insert');

create table goals (
    title text not null,
    description text,
    status text not null check (status in ('active', 'paused', 'completed', 'archived')),
    priority int not null check (priority between 1 and 5),
    progress int not null check (progress between 0 and 100),
    target_date date,
    success_criteria text,
    next_action text,
    pursue_unasked boolean not null
);
call keep_records('goals');

create table goal_log (
    workspace_id uuid,
    goal_id uuid,
    id uuid,
    at timestamptz not null,
    progress int not null check (progress between 0 and 100),
    note text,
    author json not null,
    primary key (workspace_id, goal_id, id),
    foreign key (workspace_id, goal_id) references goals
);
call isolate('goal_log', 'select, insert');

create table plans (
    title text not null,
    description text,
    status text not null check (status in ('active', 'completed', 'cancelled', 'archived')),
    goal_id uuid,
    steps json not null
);
call keep_records('plans');
call link_records('plans', 'goal_id', 'goals');

create table notes (
    title text not null,
    body text not null,
    type text check (type in ('briefing', 'analysis', 'research', 'idea')),
    status text not null check (status in ('inbox', 'processing', 'done', 'archived')),
    agent text,
    about json,
    related uuid[] not null
);
call keep_records('notes');
create index on notes (workspace_id, agent, id);

create table skills (
    slug slug not null,
    name text not null,
    summary text not null,
    instructions text not null,
    agents text[] not null,
    active boolean not null
);
call keep_records('skills');
create unique index on skills (workspace_id, slug) where deleted_at is null;
