-- Renews or shortens seats' leases, with no commit.
if status == 'missing' then return {status, now} end
return {'leased', now, lease(given.lease_ms, given.may_shorten == '1')}
