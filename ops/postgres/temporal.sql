-- Runs once, on PostgreSQL's first start. Temporal gets its own user, who cannot enter Steward's database.
\getenv password TEMPORAL_PASSWORD
create role temporal login password :'password';
create database temporal owner temporal;
create database temporal_visibility owner temporal;
revoke connect on database steward from public;
