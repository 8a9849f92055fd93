alter table tokens add hint text not null default '…';

alter table workspaces add mail_lent boolean not null default false;

-- How many runs each guest has started on their latest day.
create table guest_quotas (
    workspace_id uuid,
    person_id uuid,
    day date not null,
    runs int not null,
    primary key (workspace_id, person_id),
    foreign key (workspace_id, person_id) references people
);
call isolate('guest_quotas');

-- A workspace's own settings for an outside service, sealed together so that a key stays with its address.
create table connections (
    workspace_id uuid references workspaces,
    id text,
    sealed text not null,
    masked json not null,
    primary key (workspace_id, id)
);
call isolate('connections');
