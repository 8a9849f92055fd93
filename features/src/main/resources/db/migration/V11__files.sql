create table files (
    workspace_id uuid,
    id uuid,
    name text not null,
    media_type text not null,
    size int not null,
    origin text not null check (origin in ('upload', 'generated')),
    agent text,
    -- Not a foreign key: a file outlives the run that made it.
    run_id uuid,
    root_id uuid,
    -- Who uploaded it, or for whom the agent worked.
    person_id uuid not null,
    shared boolean not null,
    hash text not null,
    content bytea not null,
    -- What models are given in its place, made on first use.
    text text,
    picture bytea,
    hidden_at timestamptz,
    created_at timestamptz not null,
    updated_at timestamptz not null,
    primary key (workspace_id, id),
    foreign key (workspace_id, person_id) references people
);
create index on files (workspace_id, agent, id) where agent is not null;
create index on files (workspace_id, root_id) where root_id is not null;
create index on files (workspace_id, hash);
call isolate('files', 'select, insert, update');
