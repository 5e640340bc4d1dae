-- Returns the table, unless the caller has it, and up to `limit` events after a cursor.
local after, limit = tonumber(given.after), tonumber(given.limit)
if status == 'missing' then return {status, now} end
if given.have == history then data = '' end

local dropped = seq - logged
if after < 0 then after = dropped end
if after > seq or after < dropped or (given.history ~= '' and not in_past(given.history)) then
  return {'reset', now, data, seq, {}, leases()}
end

-- In steps, so that little more is fetched than a page can hold.
local entries, bytes, wanted = {}, 0, math.min(limit, seq - after)
while #entries < wanted and bytes < READ_BYTES do
  local first = after - seq + #entries
  local last = first + math.min(50, wanted - #entries) - 1
  for _, entry in ipairs(redis.call('LRANGE', LOG, first, last)) do
    entries[#entries + 1], bytes = entry, bytes + #entry
  end
end
return {'read', now, data, after, entries, leases()}
