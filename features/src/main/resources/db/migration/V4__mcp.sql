create table mcp_servers (
    workspace_id uuid references workspaces,
    id uuid,
    -- New with every change, so that a process can tell whether its copy is current.
    revision uuid not null,
    name text not null,
    -- The URL without its query, which may hold a key. The whole URL and the headers are sealed.
    address text not null,
    header_names text[] not null,
    sealed text not null,
    trust_hints boolean not null,
    offer json not null,
    refreshed_at timestamptz not null,
    primary key (workspace_id, id),
    unique (workspace_id, name)
);
call isolate('mcp_servers');
