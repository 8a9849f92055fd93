create table passages (
    workspace_id uuid not null,
    id bigint generated always as identity primary key,
    kind text not null,
    source_id text not null,
    audience text not null,
    ordinal int not null,
    -- Of the audience, heading and text. A passage that a replacement leaves alone keeps its postings and its vector.
    digest uuid not null,
    length smallint not null,
    heading text not null,
    text text not null,
    unique (workspace_id, kind, source_id, digest)
);
create index on passages (workspace_id, kind, audience, length);
call isolate('passages');

-- A word's key includes who may read it, so a lookup touches no posting, and no statistic, of anybody else.
create function term_key(kind text, audience text, lexeme text) returns bigint language sql stable
    return hashtextextended(concat_ws(e'\n', current_workspace(), kind, audience, lexeme), 0);

-- PostgreSQL's own ranking knows nothing of how rare a word is, and its GIN index holds no counts. BM25 needs both.
create table postings (
    workspace_id uuid not null,
    term bigint,
    passage_id bigint,
    count smallint not null,
    length smallint not null,
    primary key (term, passage_id) include (count, length)
) with (autovacuum_vacuum_insert_scale_factor = 0.02, autovacuum_vacuum_scale_factor = 0.05);
create index on postings (passage_id);
call isolate('postings');

-- The model that answers searches, and the one that will take over once it has embedded everything.
create table embedding_models (
    workspace_id uuid primary key,
    serving text not null,
    building text
);
call isolate('embedding_models');

-- A row with no vector is work still owed. It commits with its passage, so it cannot be lost.
create table embeddings (
    workspace_id uuid not null,
    passage_id bigint references passages on delete cascade,
    model text,
    kind text not null,
    audience text not null,
    -- Part of a long text, for which no search waits.
    bulk boolean not null,
    vector halfvec,
    primary key (passage_id, model)
);
create index on embeddings (workspace_id, model, kind) where vector is not null;
create index owed_embeddings on embeddings (workspace_id, model, bulk, passage_id) where vector is null;
call isolate('embeddings');

-- How many postings a search reads in full.
create function posting_budget() returns bigint language sql immutable return 20000;

-- BM25 with k1 = 0.9 and b = 0.4, the usual values for short passages.
create function saturation(count smallint, length smallint, mean_length float8) returns float8 language sql immutable
    return count * 1.9::float8 / (count + 0.54::float8 + 0.36::float8 * length / mean_length);

create function passages_of(kinds text[], sources text[]) returns setof bigint language sql stable as $$
    select id from passages where workspace_id = current_workspace() and kind = any (kinds) and source_id = any (sources)
$$;

-- Both searches keep `within` some records, unless that is null, and do `without` others.
-- The rarest words nominate candidates, as far as the budget goes. The commoner ones only add to their scores.
create function passages_by_words(
    words text, kinds text[], audiences text[], within text[], without text[], total float8, mean_length float8, most int)
returns table (id bigint, score float8)
language sql stable security definer set search_path from current
set enable_seqscan = off set enable_bitmapscan = off set plan_cache_mode = force_generic_plan as $$
    with terms as materialized (
        select array(select term_key(k, a, lexeme) from unnest(kinds) k, unnest(audiences) a) as keys
        from unnest(to_tsvector('english', words))),
    counted as materialized (
        select keys, (select count(*) from postings where term = any (keys)) as found from terms),
    weighed as materialized (
        select keys, ln(1 + (greatest(total - found, 0) + 0.5) / (found + 0.5)) as rarity,
            within is not null or row_number() over rarest <= 2 or sum(found) over rarest <= posting_budget() as nominates
        from counted where found > 0 window rarest as (order by found rows unbounded preceding)),
    nominated as (
        select passage_id, sum(rarity * weight) as score
        from weighed, lateral (
            select passage_id, saturation(count, length, mean_length) as weight from postings
            where term = any (keys) offset 0) p
        where nominates and (within is null or passage_id in (select * from passages_of(kinds, within)))
            and (without = '{}' or passage_id not in (select * from passages_of(kinds, without)))
        group by passage_id order by score desc, passage_id desc limit most + 450)
    select n.passage_id, n.score + coalesce((
        select sum(rarity * weight) from weighed, lateral (
            select saturation(count, length, mean_length) as weight from postings
            where term = any (keys) and passage_id = n.passage_id offset 0) p
        where not nominates), 0)
    from nominated n order by 2 desc, 1 desc limit most
$$;

-- The statement names its workspace, model and kind outright, so that it can use their graph if they have one.
create function passages_by_meaning(
    query halfvec, by_model text, kinds text[], audiences text[], within text[], without text[], most int)
returns table (id bigint, similarity float8, vector halfvec)
language plpgsql stable security definer set search_path from current set enable_sort = off as $$
declare
    one_kind text;
    wanted bigint[];
    unwanted bigint[] := '{}';
begin
    if within is not null then
        wanted := array(select * from passages_of(kinds, within));
    end if;
    if without <> '{}' then
        unwanted := array(select * from passages_of(kinds, without));
    end if;
    perform set_config('hnsw.ef_search', greatest(most, 200)::text, true),
        set_config('hnsw.iterative_scan', 'relaxed_order', true);
    foreach one_kind in array kinds loop
        return query execute format(
            'select passage_id, -(vector <#> $1), vector from embeddings
             where workspace_id = %L and model = %L and kind = %L and vector is not null and audience = any ($2) %s %s limit %s',
            current_workspace(), by_model, one_kind, case when without <> '{}' then 'and passage_id <> all ($4)' end,
            case when within is null then format('order by vector::halfvec(%s) <#> $1', vector_dims(query))
                else 'and passage_id = any ($3) order by 2 desc' end,
            most)
        using query, audiences, wanted, unwanted;
    end loop;
end $$;

create function graph_prefix(model text) returns text language sql stable
    return 'graph_' || left(md5(current_workspace() || model), 24) || '_';

-- A small collection is scanned exactly. One that outgrows that gets an HNSW graph of its own, so no workspace's
-- results depend on another's size. Building it holds up writers of passages once, for about a second.
create function grow_graph(of_model text, of_kind text) returns boolean
language plpgsql security definer set search_path from current set lock_timeout = '1s' as $$
declare
    graph text := graph_prefix(of_model) || left(md5(of_kind), 16);
    dimensions int;
begin
    if to_regclass(graph) is not null then
        return false;
    end if;
    select vector_dims(vector) into dimensions from embeddings
    where workspace_id = current_workspace() and model = of_model and kind = of_kind and vector is not null
    offset 2000 limit 1;
    if dimensions <= 4000 then
        execute format(
            'create index if not exists %I on embeddings using hnsw ((vector::halfvec(%s)) halfvec_ip_ops)
             where workspace_id = %L and model = %L and kind = %L',
            graph, dimensions, current_workspace(), of_model, of_kind);
    end if;
    return dimensions is not null;
end $$;

create function drop_graphs(of_model text) returns boolean
language plpgsql security definer set search_path from current set lock_timeout = '1s' as $$
declare
    graph regclass;
begin
    for graph in select indexrelid from pg_index
        where indrelid = 'embeddings'::regclass and starts_with(indexrelid::regclass::text, graph_prefix(of_model))
    loop
        execute format('drop index %s', graph);
    end loop;
    return found;
end $$;

create function workspaces_to_embed(wanted text) returns setof uuid
language sql stable security definer set search_path from current as $$
    select workspace_id from embedding_models m
    where serving <> wanted or building is not null
       or exists (select from embeddings where workspace_id = m.workspace_id and vector is null)
$$;

create table memories (
    workspace_id uuid,
    id uuid,
    audience text not null,
    key text not null,
    folded_key text generated always as (lower(key)) stored,
    content text not null,
    tags text[] not null,
    -- The agent that saved the present content, or null if a person did.
    saved_by text,
    expires_at timestamptz,
    deleted_at timestamptz,
    created_at timestamptz not null,
    updated_at timestamptz not null,
    primary key (workspace_id, id),
    unique (workspace_id, audience, folded_key)
);
call isolate('memories');

create table past_memories (
    workspace_id uuid,
    memory_id uuid,
    id bigint generated always as identity,
    content text not null,
    held_from timestamptz not null,
    held_until timestamptz not null,
    primary key (workspace_id, memory_id, id),
    foreign key (workspace_id, memory_id) references memories on delete cascade
);
call isolate('past_memories');

-- For the digest of an agent's last runs.
create index on runs (workspace_id, person_id, agent, id);

create table documents (
    workspace_id uuid,
    id uuid,
    kind text not null check (kind in ('file', 'text', 'page', 'finding')),
    -- A document that comes with the name of an earlier one of its kind replaces it.
    name text not null,
    title text not null,
    source text not null,
    text text not null default '',
    digest text,
    passages int not null default 0,
    version int not null default 0,
    -- The agent that stored it, or null if a person did.
    saved_by text,
    -- A file that is still being read, and why the last one could not be.
    upload bytea,
    upload_id uuid,
    error text,
    deleted_at timestamptz,
    created_at timestamptz not null,
    updated_at timestamptz not null,
    primary key (workspace_id, id),
    unique (workspace_id, kind, name)
);
call isolate('documents');

create table site_imports (
    workspace_id uuid,
    id uuid,
    url text not null,
    max_pages int not null,
    error text,
    created_at timestamptz not null,
    ended_at timestamptz,
    primary key (workspace_id, id)
);
call isolate('site_imports');

-- The addresses that an import has come across, in the order in which it reads them.
create table site_pages (
    workspace_id uuid,
    import_id uuid,
    url text,
    position bigint generated always as identity,
    state text not null default 'waiting' check (state in ('waiting', 'read', 'moved', 'skipped', 'unfollowed')),
    reason text,
    primary key (workspace_id, import_id, url),
    foreign key (workspace_id, import_id) references site_imports on delete cascade
);
call isolate('site_pages');
