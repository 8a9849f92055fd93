create index ended_trees on runs (workspace_id, ended_at) where parent_id is null and ended_at is not null;

-- The inbox belongs to no workspace. All other channel records are swept with their workspace.
create or replace function forget_old_messages(at timestamptz) returns boolean
language sql security definer set search_path from current as $$
    delete from inbox where event is null and answer is null and received_at < at - interval '3 days';
    select true;
$$;
